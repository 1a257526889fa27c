// One Matrix device on matrix-js-sdk, driven by SdkUser.java.
//
//   node matrix-user.mjs PATIENCE_MS
//
// Each line of input is {"action", ...}, and gets one line of output: {"result"} or {"error"}.
import { Console } from "node:console";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

// The SDK logs to the console, and standard output belongs to the protocol.
globalThis.console = new Console(process.stderr);
const sdk = await import("matrix-js-sdk");
const { OnlySignedDevicesIsolationMode } = await import("matrix-js-sdk/lib/crypto-api/index.js");

const patienceMs = Number(process.argv[2]);
const MOST_EVENTS_PER_SYNC = 100;

/** @type {import("matrix-js-sdk").MatrixClient} */
let client;

/**
 * Events by room and id. The SDK's own timelines move threads and edits elsewhere.
 * @type {Map<string, Map<string, import("matrix-js-sdk").MatrixEvent>>}
 */
const timelines = new Map();

/** @param {() => unknown} happened */
async function until(happened) {
  while (!(await happened())) await sleep(20, undefined, { ref: false });
}

/** @param {import("matrix-js-sdk").MatrixEvent} event */
function remember(event) {
  const room = event.getRoomId();
  if (!room || !event.getId()) return;
  if (!timelines.has(room)) timelines.set(room, new Map());
  timelines.get(room).set(event.getId(), event);
}

/** @param {import("matrix-js-sdk").MatrixEvent} event */
async function describe(event) {
  await client.decryptEventIfNeeded(event);
  // The signature of a new device may have come since the last try.
  if (event.isDecryptionFailure()) await event.attemptDecryption(client.getCrypto(), { isRetry: true });
  const failed = event.isDecryptionFailure();
  const content = failed ? { failure: event.decryptionFailureReason } : event.getOriginalContent();
  return {
    event_id: event.getId(),
    sender: event.getSender(),
    origin_server_ts: event.getTs(),
    type: failed ? event.getWireType() : event.getType(),
    // A relation travels outside the ciphertext.
    content: { "m.relates_to": event.getWireContent()["m.relates_to"], ...content },
    encrypted: event.isEncrypted(),
  };
}

/** Waits until a room has been synced, as before that the SDK would send to it in clear. */
async function settleIn(room) {
  await until(() => client.getRoom(room)?.getMyMembership() === "join");
  if (client.getRoom(room).hasEncryptionStateEvent()) {
    await until(() => client.getCrypto().isEncryptionEnabledInRoom(room));
  }
}

const actions = {
  async start({ baseUrl, userId, deviceId, accessToken, credentials, crossSigned }) {
    client = sdk.createClient({ baseUrl, userId, deviceId, accessToken });
    await client.initRustCrypto({ useIndexedDB: false });
    if (crossSigned) {
      // The key query comes first, or its late answer would undo the new identity.
      const crypto = client.getCrypto();
      await crypto.userHasCrossSigningKeys(userId, true);
      await crypto.bootstrapCrossSigning({
        setupNewCrossSigning: true,
        authUploadDeviceSigningKeys: (send) => send(credentials),
      });
      crypto.setDeviceIsolationMode(new OnlySignedDevicesIsolationMode());
    }
    const filter = new sdk.Filter(userId);
    filter.setTimelineLimit(MOST_EVENTS_PER_SYNC);
    client.on(sdk.ClientEvent.Event, remember);
    await client.startClient({ filter, initialSyncLimit: MOST_EVENTS_PER_SYNC });
    await until(() => client.isInitialSyncComplete());
  },

  async createRoom({ options }) {
    const { room_id: room } = await client.createRoom(options);
    await until(() => client.getRoom(room)?.name === options.name);
    await settleIn(room);
    return room;
  },

  async join({ room }) {
    await client.joinRoom(room);
    await settleIn(room);
  },

  async send({ room, type, content }) {
    await settleIn(room);
    return (await client.sendEvent(room, type, content)).event_id;
  },

  async timeAnswer({ room, prompt }) {
    await settleIn(room);
    const answered = Promise.withResolvers();
    const listen = (event) => event.getRoomId() === room && event.getContent().body === `echo: ${prompt}` && answered.resolve();
    client.on(sdk.MatrixEventEvent.Decrypted, listen);
    const start = performance.now();
    await Promise.all([client.sendTextMessage(room, prompt), answered.promise]);
    client.off(sdk.MatrixEventEvent.Decrypted, listen);
    return performance.now() - start;
  },

  invite: ({ room, user }) => client.invite(room, user),
  leave: ({ room }) => client.leave(room),
  kick: ({ room, user }) => client.kick(room, user),
  membership: ({ room, user }) => client.getRoom(room)?.getMember(user)?.membership ?? "",
  timeline: ({ room }) => Promise.all([...(timelines.get(room)?.values() ?? [])].map(describe)),
  typing: ({ room }) =>
    client
      .getRoom(room)
      .getMembers()
      .filter((member) => member.typing)
      .map((member) => member.userId),
};

async function perform(request) {
  const expiry = Promise.withResolvers();
  const timer = setTimeout(expiry.resolve, patienceMs, { error: `no result after ${patienceMs} ms` });
  try {
    const outcome = Promise.resolve(actions[request.action](request)).then((result) => ({ result }));
    return await Promise.race([outcome, expiry.promise]);
  } catch (error) {
    return { error: String(error.stack ?? error) };
  } finally {
    clearTimeout(timer);
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(await perform(JSON.parse(line)))}\n`);
}
process.exit();
