-- A workspace's webhook, and how its latest delivery went. The row 0 is the relay's own, whose URL
-- comes from a flag and is not stored.
CREATE TABLE webhook (
  workspace_id BIGINT PRIMARY KEY,
  url          TEXT,
  format       TEXT NOT NULL,
  host         TEXT NOT NULL,
  fingerprint  TEXT NOT NULL, -- a hash of URL and format
  tried_at     BIGINT,
  failed       ${boolean} NOT NULL DEFAULT ${false},
  answer       TEXT,
  test_wanted  ${boolean} NOT NULL DEFAULT ${false} -- a command waits for the running relay to send a test
);
CREATE INDEX webhook_fingerprint ON webhook (fingerprint);

-- What a handoff's webhook is sent next: first a notice, and then one reminder.
CREATE TABLE notification (
  handoff_id TEXT PRIMARY KEY REFERENCES handoff ON DELETE CASCADE,
  reminder   ${boolean} NOT NULL DEFAULT ${false}, -- whether the notice is over and the reminder is next
  due_at     BIGINT, -- null when nothing is left to send
  remind_at  BIGINT NOT NULL,
  retries    ${integer} NOT NULL DEFAULT 0,
  delivered  ${boolean} NOT NULL DEFAULT ${false}, -- whether either has arrived
  failure    TEXT -- of the latest attempt
);
CREATE INDEX notification_due ON notification (due_at) WHERE due_at IS NOT NULL;

-- This replaces handoff.announced. A handoff that was announced is not announced again.
INSERT INTO notification (handoff_id, reminder, due_at, remind_at, delivered)
SELECT id, TRUE, remind_at, remind_at, TRUE FROM (
  SELECT id, created_at + CASE WHEN ttl_ms < 1200000 THEN ttl_ms / 2 ELSE 600000 END AS remind_at
  FROM handoff WHERE announced AND ended_at IS NULL
) AS announced;
