import { OTPInput } from 'input-otp';
import OtpInput from 'react-otp-input';
import { mount, useRecorded } from '../mount.jsx';

const BOX = { width: 36, height: 40, margin: 2, border: '1px solid', textAlign: 'center', fontSize: 24 };

/** One library has an input for each digit. The other draws the digits itself, under one transparent input. */
mount(function Page() {
  const [boxes, setBoxes] = useRecorded('boxes', '');
  const [drawn, setDrawn] = useRecorded('drawn', '');
  const draw = ({ slots }) => (
    <div style={{ display: 'flex' }}>
      {[0, 1, 2, 3, 4, 5].map((i) => (
        <div key={i} style={BOX}>
          {slots[i].char}
        </div>
      ))}
    </div>
  );
  return (
    <>
      <h1>Enter the code</h1>
      <OtpInput
        value={boxes}
        onChange={setBoxes}
        numInputs={6}
        inputStyle={BOX}
        renderInput={(props) => <input {...props} />}
      />
      <h2>Or a backup code</h2>
      <OTPInput aria-label="Backup code" value={drawn} onChange={setDrawn} maxLength={6} render={draw} />
    </>
  );
});
