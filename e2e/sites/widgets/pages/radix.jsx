import * as Dialog from '@radix-ui/react-dialog';
import * as Menu from '@radix-ui/react-dropdown-menu';
import * as Select from '@radix-ui/react-select';
import * as Slider from '@radix-ui/react-slider';
import * as Switch from '@radix-ui/react-switch';
import { mount, useRecorded } from '../mount.jsx';

const PANEL = { background: 'white', border: '1px solid', padding: 8 };
const YEARS = Array.from({ length: 80 }, (_, i) => String(2030 - i));

function Choice({ label, options }) {
  const [value, setValue] = useRecorded(label.toLowerCase(), '');
  return (
    <Select.Root value={value} onValueChange={setValue}>
      <Select.Trigger aria-label={label}>
        <Select.Value placeholder="Choose" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content style={PANEL}>
          <Select.Viewport>
            {options.map((option) => (
              <Select.Item key={option} value={option}>
                <Select.ItemText>{option}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

mount(function Page() {
  const [zoom, setZoom] = useRecorded('zoom', 50);
  const [wifi, setWifi] = useRecorded('wifi', false);
  return (
    <form style={{ display: 'grid', gap: 16, justifyItems: 'start' }}>
      <Choice label="Fruit" options={['Apple', 'Pineapple', 'Pear']} />
      <Choice label="Year" options={YEARS} />
      <Slider.Root
        value={[zoom]}
        max={200}
        onValueChange={([next]) => setZoom(next)}
        style={{ position: 'relative', display: 'flex', width: 300, height: 20 }}
      >
        <Slider.Track style={{ flexGrow: 1, background: 'silver' }} />
        <Slider.Thumb aria-label="Zoom" style={{ display: 'block', width: 20, height: 20, background: 'navy' }} />
      </Slider.Root>
      <Switch.Root aria-label="Wi-Fi" checked={wifi} onCheckedChange={setWifi} style={{ width: 40, height: 20 }} />
      <Menu.Root>
        <Menu.Trigger>Actions</Menu.Trigger>
        <Menu.Portal>
          <Menu.Content style={PANEL}>
            <Menu.Item onSelect={() => record('action', 'archive')}>Archive</Menu.Item>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
      <Dialog.Root>
        <Dialog.Trigger>Edit profile</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: 'fixed', inset: 0, background: '#0008' }} />
          <Dialog.Content aria-describedby={undefined} style={{ ...PANEL, position: 'fixed', inset: '30%' }}>
            <Dialog.Title>Profile</Dialog.Title>
            <Choice label="Role" options={['Reader', 'Editor']} />
            <Dialog.Close onClick={() => record('saved')}>Save</Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </form>
  );
});
