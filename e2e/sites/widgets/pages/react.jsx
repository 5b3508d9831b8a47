import { useState } from 'react';
import { mount, useRecorded } from '../mount.jsx';

mount(function Page() {
  const [name, setName] = useRecorded('name', 'Old name');
  const [notes, setNotes] = useRecorded('notes', '');
  const [size, setSize] = useRecorded('size', 's');
  const [gift, setGift] = useRecorded('gift', false);
  const [day, setDay] = useRecorded('day', '');
  const [volume, setVolume] = useRecorded('volume', '10');
  const [digits, setDigits] = useRecorded('digits', '');
  const [amount, setAmount] = useState('');
  const formatAmount = () => {
    record('amount', Number(amount));
    setAmount(Number(amount).toLocaleString('en-US', { style: 'currency', currency: 'USD' }));
  };
  return (
    <form style={{ display: 'grid', gap: 8 }}>
      <label>
        Name <input value={name} onChange={(e) => setName(e.target.value)} />
      </label>
      <label>
        Notes <textarea value={notes} onChange={(e) => setNotes(e.target.value)} />
      </label>
      <label>
        Size{' '}
        <select value={size} onChange={(e) => setSize(e.target.value)}>
          <option value="s">Small</option>
          <option value="l">Large</option>
        </select>
      </label>
      <label>
        <input type="checkbox" checked={gift} onChange={(e) => setGift(e.target.checked)} /> Gift
      </label>
      <label>
        Day <input type="date" value={day} onChange={(e) => setDay(e.target.value)} />
      </label>
      <label>
        Volume <input type="range" value={volume} onChange={(e) => setVolume(e.target.value)} />
      </label>
      <label>
        Quantity <input value={digits} onChange={(e) => /^\d*$/.test(e.target.value) && setDigits(e.target.value)} />
      </label>
      <label>
        Amount <input value={amount} onChange={(e) => setAmount(e.target.value)} onBlur={formatAmount} />
      </label>
      <label>
        Stuck <input value="Fixed" onChange={() => {}} />
      </label>
    </form>
  );
});
