import 'flatpickr/dist/flatpickr.css';
import 'react-datepicker/dist/react-datepicker.css';
import dayjs from 'dayjs';
import flatpickr from 'flatpickr';
import DatePicker from 'react-datepicker';
import { mount, useRecorded } from '../mount.jsx';

const iso = (date) => (date ? dayjs(date).format('YYYY-MM-DD') : '');

function Picker({ label, ...props }) {
  const [date, setDate] = useRecorded(label.toLowerCase(), null, iso);
  return (
    <div>
      <label htmlFor={label}>{label}</label> <DatePicker id={label} selected={date} onChange={setDate} {...props} />
    </div>
  );
}

mount(() => (
  <div style={{ display: 'grid', gap: 16 }}>
    <Picker label="Arrival" />
    <Picker label="Departure" dateFormat="dd/MM/yyyy" placeholderText="DD/MM/YYYY" />
    <Picker label="Return" dateFormat="dd.MM.yyyy" />
    <label>
      Delivery <input id="delivery" />
    </label>
    <label>
      Pickup <input id="pickup" />
    </label>
  </div>
));

const recording = (name) => ({ onChange: ([date]) => record(name, iso(date)) });
flatpickr('#delivery', {
  ...recording('delivery'),
  defaultDate: new Date(2030, 8, 15),
  dateFormat: 'F j, Y',
  disable: [new Date(2031, 0, 20)],
});
flatpickr('#pickup', { ...recording('pickup'), allowInput: true });
