// Generated from shared-protocol. To change it, edit the Java there and run scripts/generate.
import * as v from 'valibot';

export const VERSION = 1;
export const OLDEST_VERSION = 1;
export const EXTENSION_ID = "fmmfphjphhbkilbhipdkagmhfcoggpod";
export const HEARTBEAT_MS = 20000;
export const MAX_FRAME_BYTES = 16777216;
export const MAX_FILE_BYTES = 104857600;
export const MAX_PAGES = 50;
export const MAX_REASON_LENGTH = 500;
export const MAX_DEVICES = 20;
export const MAX_DEVICE_NAME_LENGTH = 40;
export const MAX_DEMONSTRATION_ENTRIES = 300;
export const SHARED_TAB_LEFT = "The person took this shared tab to another site, or the site sent it there, so it is no longer shared with you. Open a page of your own with browser_open, or ask them to share it again.";

export const HistoryAction = v.picklist(["back","forward","reload"]);
export type HistoryAction = v.InferOutput<typeof HistoryAction>;

export const Navigate = v.object({
  type: v.literal('navigate'),
  pageId: v.string(),
  url: v.optional(v.string()),
  action: v.optional(HistoryAction),
  identityId: v.optional(v.string()),
});
export type Navigate = v.InferOutput<typeof Navigate>;

export const Snapshot = v.object({
  type: v.literal('snapshot'),
  pageId: v.string(),
  ref: v.optional(v.string()),
  find: v.optional(v.string()),
  cursor: v.optional(v.string()),
});
export type Snapshot = v.InferOutput<typeof Snapshot>;

export const Read = v.object({
  type: v.literal('read'),
  pageId: v.string(),
  ref: v.optional(v.string()),
  cursor: v.optional(v.string()),
  links: v.optional(v.boolean()),
});
export type Read = v.InferOutput<typeof Read>;

export const Point = v.object({
  x: v.number(),
  y: v.number(),
});
export type Point = v.InferOutput<typeof Point>;

export const Button = v.picklist(["left","right","middle"]);
export type Button = v.InferOutput<typeof Button>;

export const Modifier = v.picklist(["alt","control","meta","shift"]);
export type Modifier = v.InferOutput<typeof Modifier>;

export const Click = v.object({
  type: v.literal('click'),
  pageId: v.string(),
  ref: v.optional(v.string()),
  point: v.optional(Point),
  button: Button,
  count: v.number(),
  modifiers: v.array(Modifier),
});
export type Click = v.InferOutput<typeof Click>;

export const Field = v.object({
  ref: v.string(),
  values: v.array(v.string()),
});
export type Field = v.InferOutput<typeof Field>;

export const Fill = v.object({
  type: v.literal('fill'),
  pageId: v.string(),
  fields: v.array(Field),
  submit: v.boolean(),
});
export type Fill = v.InferOutput<typeof Fill>;

export const PressKey = v.object({
  type: v.literal('press_key'),
  pageId: v.string(),
  key: v.string(),
  ref: v.optional(v.string()),
});
export type PressKey = v.InferOutput<typeof PressKey>;

export const RepeatKey = v.object({
  type: v.literal('repeat_key'),
  pageId: v.string(),
  key: v.string(),
  ref: v.optional(v.string()),
  count: v.number(),
});
export type RepeatKey = v.InferOutput<typeof RepeatKey>;

export const TextEnd = v.picklist(["start","end"]);
export type TextEnd = v.InferOutput<typeof TextEnd>;

export const TypeText = v.object({
  type: v.literal('type_text'),
  pageId: v.string(),
  text: v.string(),
  ref: v.optional(v.string()),
  at: v.optional(TextEnd),
  replace: v.optional(v.string()),
});
export type TypeText = v.InferOutput<typeof TypeText>;

export const Hover = v.object({
  type: v.literal('hover'),
  pageId: v.string(),
  ref: v.string(),
});
export type Hover = v.InferOutput<typeof Hover>;

export const Direction = v.picklist(["up","down","left","right","top","bottom"]);
export type Direction = v.InferOutput<typeof Direction>;

export const Scroll = v.object({
  type: v.literal('scroll'),
  pageId: v.string(),
  ref: v.optional(v.string()),
  direction: v.optional(Direction),
});
export type Scroll = v.InferOutput<typeof Scroll>;

export const Drag = v.object({
  type: v.literal('drag'),
  pageId: v.string(),
  ref: v.string(),
  to: v.string(),
});
export type Drag = v.InferOutput<typeof Drag>;

export const DragPointer = v.object({
  type: v.literal('drag_pointer'),
  pageId: v.string(),
  ref: v.optional(v.string()),
  point: v.optional(Point),
  to: v.optional(v.string()),
  toPoint: v.optional(Point),
  by: v.optional(Point),
});
export type DragPointer = v.InferOutput<typeof DragPointer>;

export const WaitFor = v.object({
  type: v.literal('wait_for'),
  pageId: v.string(),
  text: v.optional(v.string()),
  textGone: v.optional(v.string()),
  url: v.optional(v.string()),
  download: v.boolean(),
});
export type WaitFor = v.InferOutput<typeof WaitFor>;

export const WaitForElement = v.object({
  type: v.literal('wait_for_element'),
  pageId: v.string(),
  ref: v.string(),
  text: v.optional(v.string()),
  textGone: v.optional(v.string()),
  url: v.optional(v.string()),
  download: v.boolean(),
});
export type WaitForElement = v.InferOutput<typeof WaitForElement>;

export const HandleDialog = v.object({
  type: v.literal('handle_dialog'),
  pageId: v.string(),
  accept: v.boolean(),
  promptText: v.optional(v.string()),
});
export type HandleDialog = v.InferOutput<typeof HandleDialog>;

export const Screenshot = v.object({
  type: v.literal('screenshot'),
  pageId: v.string(),
  ref: v.optional(v.string()),
  fullPage: v.boolean(),
  cursor: v.optional(v.string()),
  inParts: v.optional(v.boolean()),
});
export type Screenshot = v.InferOutput<typeof Screenshot>;

export const Upload = v.object({
  type: v.literal('upload'),
  pageId: v.string(),
  ref: v.string(),
  name: v.string(),
  mediaType: v.string(),
  source: v.string(),
});
export type Upload = v.InferOutput<typeof Upload>;

export const FileSource = v.object({
  name: v.string(),
  mediaType: v.string(),
  source: v.string(),
});
export type FileSource = v.InferOutput<typeof FileSource>;

export const UploadFiles = v.object({
  type: v.literal('upload_files'),
  pageId: v.string(),
  ref: v.string(),
  files: v.array(FileSource),
});
export type UploadFiles = v.InferOutput<typeof UploadFiles>;

export const Download = v.object({
  type: v.literal('download'),
  pageId: v.string(),
  downloadId: v.optional(v.string()),
  url: v.optional(v.string()),
  sink: v.string(),
});
export type Download = v.InferOutput<typeof Download>;

export const SaveFormat = v.picklist(["pdf","png"]);
export type SaveFormat = v.InferOutput<typeof SaveFormat>;

export const Save = v.object({
  type: v.literal('save'),
  pageId: v.string(),
  format: SaveFormat,
  sink: v.string(),
});
export type Save = v.InferOutput<typeof Save>;

export const Extract = v.object({
  type: v.literal('extract'),
  pageId: v.string(),
  ref: v.optional(v.string()),
  next: v.optional(v.string()),
  maxRows: v.optional(v.number()),
  cursor: v.optional(v.string()),
  sink: v.string(),
});
export type Extract = v.InferOutput<typeof Extract>;

export const ReadLogs = v.object({
  type: v.literal('read_logs'),
  pageId: v.string(),
});
export type ReadLogs = v.InferOutput<typeof ReadLogs>;

export const PageCommand = v.variant('type', [Navigate, Snapshot, Read, Click, Fill, PressKey, RepeatKey, TypeText, Hover, Scroll, Drag, DragPointer, WaitFor, WaitForElement, HandleDialog, Screenshot, Upload, UploadFiles, Download, Save, Extract, ReadLogs]);
export type PageCommand = v.InferOutput<typeof PageCommand>;

export const ReadJournal = v.object({
  type: v.literal('read_journal'),
  pageId: v.string(),
  task: v.string(),
  wordings: v.optional(v.array(v.string())),
  orLastSaved: v.optional(v.boolean()),
});
export type ReadJournal = v.InferOutput<typeof ReadJournal>;

export const MarkSaved = v.object({
  type: v.literal('mark_saved'),
  pageId: v.string(),
  through: v.number(),
  recipeId: v.optional(v.string()),
});
export type MarkSaved = v.InferOutput<typeof MarkSaved>;

export const ReadJournals = v.object({
  type: v.literal('read_journals'),
  since: v.number(),
  withTabs: v.optional(v.boolean()),
});
export type ReadJournals = v.InferOutput<typeof ReadJournals>;

export const ActionType = v.picklist(["navigate","click","fill","press_key","hover","wait_for","read","handoff","return","accept","dismiss","other","detailed"]);
export type ActionType = v.InferOutput<typeof ActionType>;

export const Traits = v.object({
  tag: v.string(),
  role: v.string(),
  name: v.string(),
  id: v.string(),
  text: v.string(),
  field: v.string(),
  href: v.string(),
  neighbours: v.array(v.string()),
});
export type Traits = v.InferOutput<typeof Traits>;

export const Gesture = v.picklist(["double_click","right_click","upload","wait_gone","type","repeat_key","drag","extract","save"]);
export type Gesture = v.InferOutput<typeof Gesture>;

export const SecondElement = v.object({
  locators: v.array(v.string()),
  traits: v.optional(Traits),
});
export type SecondElement = v.InferOutput<typeof SecondElement>;

export const Spot = v.object({
  x: v.number(),
  y: v.number(),
  width: v.number(),
  height: v.number(),
});
export type Spot = v.InferOutput<typeof Spot>;

export const ActionDetails = v.object({
  at: v.optional(TextEnd),
  replace: v.optional(v.string()),
  count: v.optional(v.number()),
  by: v.optional(Point),
  start: v.optional(Spot),
  end: v.optional(Spot),
  maxRows: v.optional(v.number()),
  format: v.optional(SaveFormat),
  links: v.optional(v.boolean()),
  fileOf: v.optional(v.number()),
});
export type ActionDetails = v.InferOutput<typeof ActionDetails>;

export const RunStep = v.object({
  action: ActionType,
  url: v.string(),
  locators: v.array(v.string()),
  traits: v.optional(Traits),
  value: v.string(),
  irreversible: v.boolean(),
  safe: v.boolean(),
  signIn: v.boolean(),
  gesture: v.optional(Gesture),
  second: v.optional(SecondElement),
  details: v.optional(ActionDetails),
});
export type RunStep = v.InferOutput<typeof RunStep>;

export const Input = v.object({
  name: v.string(),
  value: v.string(),
  secret: v.optional(v.boolean()),
});
export type Input = v.InferOutput<typeof Input>;

export const Awaited = v.object({
  download: v.boolean(),
  message: v.boolean(),
});
export type Awaited = v.InferOutput<typeof Awaited>;

export const TakeStep = v.object({
  type: v.literal('take_step'),
  pageId: v.string(),
  runId: v.string(),
  title: v.string(),
  steps: v.array(RunStep),
  index: v.number(),
  inputs: v.array(Input),
  awaited: v.optional(Awaited),
  file: v.optional(FileSource),
  sink: v.optional(v.string()),
});
export type TakeStep = v.InferOutput<typeof TakeStep>;

export const Review = v.object({
  type: v.literal('review'),
  pageId: v.string(),
  locator: v.optional(v.string()),
});
export type Review = v.InferOutput<typeof Review>;

export const RecipeCommand = v.variant('type', [ReadJournal, MarkSaved, ReadJournals, TakeStep, Review]);
export type RecipeCommand = v.InferOutput<typeof RecipeCommand>;

export const Paired = v.object({
  type: v.literal('paired'),
  browserId: v.string(),
  secret: v.string(),
  browserName: v.string(),
});
export type Paired = v.InferOutput<typeof Paired>;

export const Refusal = v.picklist(["link_unknown","link_used","link_expired","update_extension","update_relay","not_paired","already_connected"]);
export type Refusal = v.InferOutput<typeof Refusal>;

export const Refused = v.object({
  type: v.literal('refused'),
  reason: Refusal,
  message: v.string(),
});
export type Refused = v.InferOutput<typeof Refused>;

export const Agent = v.object({
  id: v.string(),
  name: v.string(),
  mayEdit: v.boolean(),
});
export type Agent = v.InferOutput<typeof Agent>;

export const Identity = v.object({
  id: v.string(),
  name: v.string(),
  origins: v.array(v.string()),
  active: v.boolean(),
});
export type Identity = v.InferOutput<typeof Identity>;

export const Roster = v.object({
  agents: v.array(Agent),
  identities: v.array(Identity),
  revokedDevices: v.optional(v.array(v.string())),
});
export type Roster = v.InferOutput<typeof Roster>;

export const HandoffState = v.picklist(["prepared","waiting","opened","done","declined","closed","expired","cancelled"]);
export type HandoffState = v.InferOutput<typeof HandoffState>;

export const HandoffOffer = v.object({
  id: v.string(),
  state: HandoffState,
  link: v.string(),
  agentId: v.string(),
  identityId: v.string(),
  url: v.optional(v.string()),
  reason: v.optional(v.string()),
  pageId: v.optional(v.string()),
  prepared: v.boolean(),
  expiresAt: v.number(),
  ttlMs: v.number(),
});
export type HandoffOffer = v.InferOutput<typeof HandoffOffer>;

export const Welcome = v.object({
  type: v.literal('welcome'),
  protocol: v.number(),
  now: v.number(),
  browserName: v.string(),
  workspaceName: v.string(),
  publicUrl: v.string(),
  addresses: v.optional(v.array(v.string())),
  idlePageMs: v.number(),
  acknowledged: v.number(),
  roster: Roster,
  handoffs: v.array(HandoffOffer),
  servesDevices: v.optional(v.boolean()),
  acceptsDemonstrations: v.optional(v.boolean()),
});
export type Welcome = v.InferOutput<typeof Welcome>;

export const Pong = v.object({
  type: v.literal('pong'),
  sentAt: v.number(),
  now: v.number(),
});
export type Pong = v.InferOutput<typeof Pong>;

export const Probe = v.object({
  type: v.literal('probe'),
});
export type Probe = v.InferOutput<typeof Probe>;

export const ActStep = v.object({
  command: PageCommand,
  timeoutMs: v.number(),
});
export type ActStep = v.InferOutput<typeof ActStep>;

export const Act = v.object({
  type: v.literal('act'),
  pageId: v.string(),
  steps: v.array(ActStep),
  argumentsHash: v.number(),
});
export type Act = v.InferOutput<typeof Act>;

export const AskConsent = v.object({
  type: v.literal('ask_consent'),
  origin: v.string(),
});
export type AskConsent = v.InferOutput<typeof AskConsent>;

export const Open = v.object({
  type: v.literal('open'),
  identityId: v.string(),
  url: v.string(),
});
export type Open = v.InferOutput<typeof Open>;

export const ListPages = v.object({
  type: v.literal('list_pages'),
});
export type ListPages = v.InferOutput<typeof ListPages>;

export const Close = v.object({
  type: v.literal('close'),
  pageId: v.string(),
});
export type Close = v.InferOutput<typeof Close>;

export const Prepare = v.object({
  type: v.literal('prepare'),
  identityId: v.string(),
  url: v.optional(v.string()),
  pageId: v.optional(v.string()),
});
export type Prepare = v.InferOutput<typeof Prepare>;

export const Offer = v.object({
  type: v.literal('offer'),
  handoff: HandoffOffer,
});
export type Offer = v.InferOutput<typeof Offer>;

export const Resume = v.object({
  type: v.literal('resume'),
  pageId: v.string(),
});
export type Resume = v.InferOutput<typeof Resume>;

export const HandoffMove = v.picklist(["ask","open","done","decline","lose","leave","close","expire","cancel","amend"]);
export type HandoffMove = v.InferOutput<typeof HandoffMove>;

export const Withdraw = v.object({
  type: v.literal('withdraw'),
  handoffId: v.string(),
  move: HandoffMove,
});
export type Withdraw = v.InferOutput<typeof Withdraw>;

export const Command = v.variant('type', [Navigate, Snapshot, Read, Click, Fill, PressKey, RepeatKey, TypeText, Hover, Scroll, Drag, DragPointer, WaitFor, WaitForElement, HandleDialog, Screenshot, Upload, UploadFiles, Download, Save, Extract, ReadLogs, ReadJournal, MarkSaved, ReadJournals, TakeStep, Review, Act, AskConsent, Open, ListPages, Close, Prepare, Offer, Resume, Withdraw]);
export type Command = v.InferOutput<typeof Command>;

export const Call = v.object({
  type: v.literal('call'),
  callId: v.number(),
  agentId: v.string(),
  sentAt: v.number(),
  deadline: v.number(),
  command: Command,
});
export type Call = v.InferOutput<typeof Call>;

export const Cancel = v.object({
  type: v.literal('cancel'),
  callId: v.number(),
});
export type Cancel = v.InferOutput<typeof Cancel>;

export const Delivered = v.object({
  type: v.literal('delivered'),
  callId: v.number(),
});
export type Delivered = v.InferOutput<typeof Delivered>;

export const Acknowledged = v.object({
  type: v.literal('acknowledged'),
  number: v.number(),
});
export type Acknowledged = v.InferOutput<typeof Acknowledged>;

export const RosterChanged = v.object({
  type: v.literal('roster_changed'),
  roster: Roster,
});
export type RosterChanged = v.InferOutput<typeof RosterChanged>;

export const HandoffEnded = v.object({
  type: v.literal('handoff_ended'),
  handoffId: v.string(),
});
export type HandoffEnded = v.InferOutput<typeof HandoffEnded>;

export const BringUp = v.object({
  type: v.literal('bring_up'),
  handoffId: v.string(),
});
export type BringUp = v.InferOutput<typeof BringUp>;

export const ShowConsent = v.object({
  type: v.literal('show_consent'),
  requestId: v.string(),
});
export type ShowConsent = v.InferOutput<typeof ShowConsent>;

export const Practice = v.object({
  type: v.literal('practice'),
});
export type Practice = v.InferOutput<typeof Practice>;

export const DeviceWaiting = v.object({
  type: v.literal('device_waiting'),
  ticket: v.string(),
});
export type DeviceWaiting = v.InferOutput<typeof DeviceWaiting>;

export const HostAddresses = v.object({
  type: v.literal('host_addresses'),
  host: v.string(),
  addresses: v.array(v.string()),
});
export type HostAddresses = v.InferOutput<typeof HostAddresses>;

export const DemonstrationSaved = v.object({
  type: v.literal('demonstration_saved'),
  id: v.string(),
  title: v.string(),
  steps: v.array(v.string()),
  warnings: v.array(v.string()),
});
export type DemonstrationSaved = v.InferOutput<typeof DemonstrationSaved>;

export const DemonstrationRefused = v.object({
  type: v.literal('demonstration_refused'),
  id: v.string(),
  message: v.string(),
});
export type DemonstrationRefused = v.InferOutput<typeof DemonstrationRefused>;

export const FromRelay = v.variant('type', [Paired, Refused, Welcome, Pong, Probe, Call, Cancel, Delivered, Acknowledged, RosterChanged, HandoffEnded, BringUp, ShowConsent, Practice, DeviceWaiting, HostAddresses, DemonstrationSaved, DemonstrationRefused]);
export type FromRelay = v.InferOutput<typeof FromRelay>;

export const Pair = v.object({
  type: v.literal('pair'),
  protocol: v.number(),
  version: v.string(),
  code: v.string(),
});
export type Pair = v.InferOutput<typeof Pair>;

export const PageOwner = v.object({
  pageId: v.string(),
  agentId: v.string(),
  identityId: v.string(),
});
export type PageOwner = v.InferOutput<typeof PageOwner>;

export const HandoffMoved = v.object({
  type: v.literal('handoff_moved'),
  handoffId: v.string(),
  move: HandoffMove,
  pageId: v.optional(v.string()),
  expiresAt: v.number(),
  note: v.optional(v.string()),
  takenOver: v.optional(v.boolean()),
});
export type HandoffMoved = v.InferOutput<typeof HandoffMoved>;

export const SiteAllowed = v.object({
  type: v.literal('site_allowed'),
  origin: v.string(),
});
export type SiteAllowed = v.InferOutput<typeof SiteAllowed>;

export const Change = v.variant('type', [HandoffMoved, SiteAllowed]);
export type Change = v.InferOutput<typeof Change>;

export const Event = v.object({
  number: v.number(),
  change: Change,
});
export type Event = v.InferOutput<typeof Event>;

export const Device = v.object({
  id: v.string(),
  name: v.string(),
  addedAt: v.number(),
  lastUsedAt: v.optional(v.number()),
});
export type Device = v.InferOutput<typeof Device>;

export const Hello = v.object({
  type: v.literal('hello'),
  protocol: v.number(),
  version: v.string(),
  browserId: v.string(),
  secret: v.string(),
  runId: v.string(),
  pages: v.array(PageOwner),
  events: v.array(Event),
  devices: v.optional(v.array(Device)),
});
export type Hello = v.InferOutput<typeof Hello>;

export const Unpair = v.object({
  type: v.literal('unpair'),
});
export type Unpair = v.InferOutput<typeof Unpair>;

export const Ping = v.object({
  type: v.literal('ping'),
  sentAt: v.number(),
  paused: v.optional(v.boolean()),
});
export type Ping = v.InferOutput<typeof Ping>;

export const Succeeded = v.object({
  type: v.literal('succeeded'),
  callId: v.number(),
  result: v.unknown(),
});
export type Succeeded = v.InferOutput<typeof Succeeded>;

export const ErrorCode = v.picklist(["invalid_argument","forbidden","identity_not_found","identity_inactive","ambiguous_identity","outside_identity","url_not_allowed","consent_pending","consent_denied","paused","browser_offline","page_not_found","page_closed","page_unresponsive","person_has_page","stale_ref","element_not_found","ambiguous_ref","not_actionable","value_not_set","dialog_open","navigation_failed","timeout","outcome_unknown","handoff_not_found","envelope_not_found","embedder_unavailable","synth_unavailable","blocked_by_policy","too_large","rate_limited","internal_error"]);
export type ErrorCode = v.InferOutput<typeof ErrorCode>;

export const Failure = v.object({
  code: ErrorCode,
  message: v.string(),
  link: v.optional(v.string()),
  fieldsSet: v.optional(v.array(v.string())),
  handoffId: v.optional(v.string()),
  stepsDone: v.optional(v.number()),
});
export type Failure = v.InferOutput<typeof Failure>;

export const Failed = v.object({
  type: v.literal('failed'),
  callId: v.number(),
  failure: Failure,
});
export type Failed = v.InferOutput<typeof Failed>;

export const Happened = v.object({
  type: v.literal('happened'),
  event: Event,
});
export type Happened = v.InferOutput<typeof Happened>;

export const PageOwned = v.object({
  type: v.literal('page_owned'),
  page: PageOwner,
});
export type PageOwned = v.InferOutput<typeof PageOwned>;

export const SiteFacts = v.object({
  type: v.literal('site_facts'),
  pageId: v.string(),
  url: v.string(),
  html: v.string(),
});
export type SiteFacts = v.InferOutput<typeof SiteFacts>;

export const PageGone = v.object({
  type: v.literal('page_gone'),
  pageId: v.string(),
  leftSite: v.optional(v.boolean()),
});
export type PageGone = v.InferOutput<typeof PageGone>;

export const PracticeDone = v.object({
  type: v.literal('practice_done'),
});
export type PracticeDone = v.InferOutput<typeof PracticeDone>;

export const DevicesChanged = v.object({
  type: v.literal('devices_changed'),
  devices: v.array(Device),
});
export type DevicesChanged = v.InferOutput<typeof DevicesChanged>;

export const Form = v.object({
  method: v.string(),
  search: v.boolean(),
});
export type Form = v.InferOutput<typeof Form>;

export const Item = v.object({
  rows: v.string(),
  texts: v.array(v.string()),
  inner: v.string(),
  positions: v.optional(v.array(v.string())),
});
export type Item = v.InferOutput<typeof Item>;

export const Control = v.object({
  locators: v.array(v.string()),
  traits: Traits,
  secret: v.boolean(),
  /** The relay's Java code calls this field `isNavigation`. */
  furniture: v.boolean(),
  /** The relay's Java code calls this field `looksIrreversible`. */
  grave: v.boolean(),
  form: v.optional(Form),
  item: v.optional(Item),
  options: v.optional(v.array(v.string())),
  checked: v.optional(v.boolean()),
});
export type Control = v.InferOutput<typeof Control>;

export const Wall = v.picklist(["login","otp","captcha","passkey"]);
export type Wall = v.InferOutput<typeof Wall>;

export const PageInfo = v.object({
  url: v.string(),
  title: v.string(),
  status: v.number(),
  readable: v.boolean(),
  needsPerson: v.optional(Wall),
});
export type PageInfo = v.InferOutput<typeof PageInfo>;

export const OpenedPage = v.object({
  pageId: v.string(),
  url: v.string(),
});
export type OpenedPage = v.InferOutput<typeof OpenedPage>;

export const CaughtDownload = v.object({
  downloadId: v.string(),
  name: v.string(),
});
export type CaughtDownload = v.InferOutput<typeof CaughtDownload>;

export const Tone = v.picklist(["error","success","alert","status"]);
export type Tone = v.InferOutput<typeof Tone>;

export const Message = v.object({
  tone: Tone,
  text: v.string(),
});
export type Message = v.InferOutput<typeof Message>;

export const Effects = v.object({
  changed: v.boolean(),
  loaded: v.boolean(),
  closed: v.boolean(),
  wrote: v.boolean(),
  rejectedWith: v.number(),
  opened: v.array(OpenedPage),
  downloads: v.array(CaughtDownload),
  messages: v.array(Message),
});
export type Effects = v.InferOutput<typeof Effects>;

export const Entry = v.object({
  at: v.number(),
  type: ActionType,
  asked: v.string(),
  control: v.optional(Control),
  value: v.string(),
  url: v.string(),
  from: v.string(),
  /** The relay's Java code calls this field `pageInfo`. */
  landing: PageInfo,
  mutated: v.boolean(),
  code: v.optional(ErrorCode),
  pageId: v.optional(v.string()),
  gesture: v.optional(Gesture),
  effects: v.optional(Effects),
  second: v.optional(Control),
  details: v.optional(ActionDetails),
});
export type Entry = v.InferOutput<typeof Entry>;

export const VaryingValue = v.object({
  name: v.string(),
  value: v.string(),
});
export type VaryingValue = v.InferOutput<typeof VaryingValue>;

export const SaveDemonstration = v.object({
  type: v.literal('save_demonstration'),
  id: v.string(),
  wordings: v.array(v.string()),
  entries: v.array(Entry),
  given: v.array(VaryingValue),
  fixed: v.array(v.string()),
  offersSignIn: v.boolean(),
});
export type SaveDemonstration = v.InferOutput<typeof SaveDemonstration>;

export const InUse = v.object({
  type: v.literal('in_use'),
});
export type InUse = v.InferOutput<typeof InUse>;

export const LookUpHost = v.object({
  type: v.literal('look_up_host'),
  host: v.string(),
});
export type LookUpHost = v.InferOutput<typeof LookUpHost>;

export const FromExtension = v.variant('type', [Pair, Hello, Unpair, Ping, Succeeded, Failed, Happened, PageOwned, SiteFacts, PageGone, PracticeDone, DevicesChanged, SaveDemonstration, InUse, LookUpHost]);
export type FromExtension = v.InferOutput<typeof FromExtension>;

export const Dialog = v.object({
  type: v.string(),
  message: v.string(),
  defaultValue: v.optional(v.string()),
});
export type Dialog = v.InferOutput<typeof Dialog>;

export const BrowserPrompt = v.picklist(["certificate","permission"]);
export type BrowserPrompt = v.InferOutput<typeof BrowserPrompt>;

export const PageView = v.object({
  pageId: v.string(),
  url: v.string(),
  title: v.optional(v.string()),
  snapshot: v.optional(v.string()),
  markdown: v.optional(v.string()),
  nextCursor: v.optional(v.string()),
  dialog: v.optional(Dialog),
  openedPages: v.optional(v.array(OpenedPage)),
  downloads: v.optional(v.array(CaughtDownload)),
  settled: v.optional(v.boolean()),
  needsPerson: v.optional(Wall),
  outsideIdentity: v.optional(v.boolean()),
  prompt: v.optional(BrowserPrompt),
  copied: v.optional(v.string()),
});
export type PageView = v.InferOutput<typeof PageView>;

export const ImageResult = v.object({
  mediaType: v.string(),
  base64: v.string(),
  note: v.optional(v.string()),
  nextCursor: v.optional(v.string()),
});
export type ImageResult = v.InferOutput<typeof ImageResult>;

export const FileResult = v.object({
  name: v.string(),
  mediaType: v.string(),
  masked: v.optional(v.boolean()),
  text: v.optional(v.string()),
  note: v.optional(v.string()),
});
export type FileResult = v.InferOutput<typeof FileResult>;

export const ExtractedTable = v.object({
  columns: v.array(v.string()),
  rows: v.number(),
  complete: v.boolean(),
  nextCursor: v.optional(v.string()),
  notes: v.optional(v.array(v.string())),
});
export type ExtractedTable = v.InferOutput<typeof ExtractedTable>;

export const PageLogs = v.object({
  errors: v.array(v.string()),
  requests: v.array(v.string()),
  note: v.optional(v.string()),
});
export type PageLogs = v.InferOutput<typeof PageLogs>;

export const Journal = v.object({
  pageId: v.string(),
  entries: v.array(Entry),
  whole: v.boolean(),
});
export type Journal = v.InferOutput<typeof Journal>;

export const LearningInput = v.object({
  journal: Journal,
  task: v.string(),
  typedBefore: v.array(Entry),
  offersSignIn: v.boolean(),
  wordings: v.optional(v.array(v.string())),
  savedAs: v.optional(v.string()),
});
export type LearningInput = v.InferOutput<typeof LearningInput>;

export const EmptyResult = v.object({
});
export type EmptyResult = v.InferOutput<typeof EmptyResult>;

export const Journals = v.object({
  journals: v.array(Journal),
});
export type Journals = v.InferOutput<typeof Journals>;

export const Progress = v.picklist(["done","needs_person","unmarked","untouched","unproven","left"]);
export type Progress = v.InferOutput<typeof Progress>;

export const StepTaken = v.object({
  type: Progress,
  /** The relay's Java code calls this field `repaired`. */
  mended: v.optional(Control),
  markdown: v.optional(v.string()),
  nextCursor: v.optional(v.string()),
  effects: v.optional(Effects),
  table: v.optional(ExtractedTable),
});
export type StepTaken = v.InferOutput<typeof StepTaken>;

export const Reviewed = v.object({
  /** The relay's Java code calls this field `pageInfo`. */
  landing: PageInfo,
  snapshot: v.string(),
  found: v.boolean(),
  offersSignIn: v.boolean(),
  refusesField: v.boolean(),
  masked: v.optional(v.boolean()),
  typedInUrl: v.optional(v.boolean()),
  messages: v.optional(v.array(Message)),
});
export type Reviewed = v.InferOutput<typeof Reviewed>;

export const StepOutput = v.object({
  index: v.number(),
  notes: v.array(v.string()),
  result: v.optional(v.unknown()),
});
export type StepOutput = v.InferOutput<typeof StepOutput>;

export const StopCause = v.picklist(["dialog","wall","outside_identity","busy","warning","deadline","reply_full"]);
export type StopCause = v.InferOutput<typeof StopCause>;

export const Acted = v.object({
  stepsDone: v.number(),
  doneBefore: v.number(),
  stepsTried: v.number(),
  outputs: v.array(StepOutput),
  failure: v.optional(Failure),
  stoppedBy: v.optional(StopCause),
  view: v.optional(PageView),
});
export type Acted = v.InferOutput<typeof Acted>;

export const HolderResult = v.picklist(["agent","person"]);
export type HolderResult = v.InferOutput<typeof HolderResult>;

export const PageResult = v.object({
  pageId: v.string(),
  identityId: v.string(),
  url: v.string(),
  title: v.string(),
  holder: HolderResult,
});
export type PageResult = v.InferOutput<typeof PageResult>;

export const PagesResult = v.object({
  pages: v.array(PageResult),
});
export type PagesResult = v.InferOutput<typeof PagesResult>;

export const OfferedResult = v.object({
  notified: v.boolean(),
});
export type OfferedResult = v.InferOutput<typeof OfferedResult>;

export interface Results {
  navigate: PageView;
  snapshot: PageView;
  read: PageView;
  click: PageView;
  fill: PageView;
  press_key: PageView;
  repeat_key: PageView;
  type_text: PageView;
  hover: PageView;
  scroll: PageView;
  drag: PageView;
  drag_pointer: PageView;
  wait_for: PageView;
  wait_for_element: PageView;
  handle_dialog: PageView;
  screenshot: ImageResult;
  upload: PageView;
  upload_files: PageView;
  download: FileResult;
  save: FileResult;
  extract: ExtractedTable;
  read_logs: PageLogs;
  read_journal: LearningInput;
  mark_saved: EmptyResult;
  read_journals: Journals;
  take_step: StepTaken;
  review: Reviewed;
  act: Acted;
  ask_consent: EmptyResult;
  open: PageView;
  list_pages: PagesResult;
  close: EmptyResult;
  prepare: PageView;
  offer: OfferedResult;
  resume: PageView;
  withdraw: EmptyResult;
}

export const HANDOFF_TRANSITIONS: Record<HandoffState, Partial<Record<HandoffMove, HandoffState>>> = {
  "prepared": {"ask": "waiting", "open": "opened", "lose": "waiting", "close": "closed", "expire": "expired", "cancel": "cancelled", "amend": "prepared"},
  "waiting": {"open": "opened", "lose": "waiting", "close": "closed", "expire": "expired", "cancel": "cancelled", "amend": "waiting"},
  "opened": {"done": "done", "decline": "declined", "lose": "waiting", "leave": "waiting", "cancel": "cancelled", "amend": "opened"},
  "done": {},
  "declined": {},
  "closed": {},
  "expired": {},
  "cancelled": {},
};
