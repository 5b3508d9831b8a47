import {
  Autocomplete,
  Checkbox,
  FormControlLabel,
  MenuItem,
  Rating,
  Slider,
  Stack,
  Switch,
  TextField,
} from '@mui/material';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { DatePicker } from '@mui/x-date-pickers/DatePicker';
import { LocalizationProvider } from '@mui/x-date-pickers/LocalizationProvider';
import { mount, useRecorded } from '../mount.jsx';

const FILMS = ['Alien', 'Aliens', 'Amélie', 'Brazil', 'Casablanca'];
const items = (labels) =>
  labels.map((label) => (
    <MenuItem key={label} value={label}>
      {label}
    </MenuItem>
  ));

mount(function Page() {
  const [title, setTitle] = useRecorded('title', '');
  const [age, setAge] = useRecorded('age', 'Ten');
  const [days, setDays] = useRecorded('days', ['Monday']);
  const [film, setFilm] = useRecorded('film', 'Brazil');
  const [films, setFilms] = useRecorded('films', []);
  const [volume, setVolume] = useRecorded('volume', 20);
  const [agreed, setAgreed] = useRecorded('agreed', false);
  const [alerts, setAlerts] = useRecorded('alerts', true);
  const [stars, setStars] = useRecorded('stars', 1);
  const [due, setDue] = useRecorded('due', null, (day) => day?.format('YYYY-MM-DD') ?? '');
  return (
    <Stack spacing={2}>
      <TextField label="Title" value={title} onChange={(e) => setTitle(e.target.value)} />
      <TextField select label="Age" value={age} onChange={(e) => setAge(e.target.value)}>
        {items(['Ten', 'Twenty', 'Thirty'])}
      </TextField>
      <TextField
        select
        label="Days"
        slotProps={{ select: { multiple: true } }}
        value={days}
        onChange={(e) => setDays(e.target.value)}
      >
        {items(['Monday', 'Tuesday', 'Friday'])}
      </TextField>
      <Autocomplete
        options={FILMS}
        value={film}
        onChange={(_, next) => setFilm(next)}
        renderInput={(params) => <TextField {...params} label="Film" />}
      />
      <Autocomplete
        multiple
        options={FILMS}
        value={films}
        onChange={(_, next) => setFilms(next)}
        renderInput={(params) => <TextField {...params} label="Watched" />}
      />
      <Slider aria-label="Volume" step={5} value={volume} onChange={(_, next) => setVolume(next)} />
      <FormControlLabel label="Agree" control={<Checkbox checked={agreed} onChange={(_, next) => setAgreed(next)} />} />
      <FormControlLabel label="Alerts" control={<Switch checked={alerts} onChange={(_, next) => setAlerts(next)} />} />
      <Rating value={stars} onChange={(_, next) => setStars(next)} />
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Due" value={due} onChange={setDue} />
      </LocalizationProvider>
    </Stack>
  );
});
