import Select from 'react-select';
import AsyncSelect from 'react-select/async';
import CreatableSelect from 'react-select/creatable';
import { mount, useRecorded } from '../mount.jsx';

const options = (...labels) => labels.map((label) => ({ label, value: label }));
const FLAVOURS = options('Chocolate chip', 'Chocolate', 'Strawberry', 'Vanilla');
const CITIES = options('Paris, Texas', 'Paris', 'Parma', 'São Paulo');

/** Responds later than an action waits for timers, like a debounced search on a slow server. */
const findCities = (text) =>
  new Promise((resolve) => {
    setTimeout(() => resolve(CITIES.filter(({ label }) => label.toLowerCase().includes(text.toLowerCase()))), 600);
  });

function Field({ as: Kind = Select, label, initial = null, ...props }) {
  const show = (chosen) => (Array.isArray(chosen) ? chosen.map(({ value }) => value) : (chosen?.value ?? ''));
  const [value, setValue] = useRecorded(label.toLowerCase(), initial, show);
  return (
    <div style={{ marginBottom: 16 }}>
      <label htmlFor={label}>{label}</label>
      <Kind inputId={label} value={value} onChange={setValue} {...props} />
    </div>
  );
}

mount(() => (
  <>
    <Field label="Flavour" options={FLAVOURS} />
    <Field label="Cone" options={options('Wafer', 'Waffle')} isSearchable={false} />
    <Field label="City" as={AsyncSelect} loadOptions={findCities} />
    <Field label="Scoops" options={FLAVOURS} initial={[FLAVOURS[2]]} isMulti />
    <Field label="Tag" as={CreatableSelect} options={options('bug')} />
  </>
));
