-- Where an envelope's latest run stands. Its inputs are never stored, nor anything made of them.
CREATE TABLE run (
  envelope_id TEXT PRIMARY KEY REFERENCES envelope ON DELETE CASCADE,
  run_id      TEXT NOT NULL,
  mended      TEXT, -- the recipe with this run's mends, until they are proven
  way         TEXT NOT NULL,
  next        ${integer} NOT NULL,
  page_id     TEXT,
  handoff_id  TEXT,
  committed   ${boolean} NOT NULL,
  state       TEXT NOT NULL
)${strict};

-- How an envelope's latest run ended, for its report to be compared with.
CREATE TABLE sighting (
  envelope_id TEXT PRIMARY KEY REFERENCES envelope ON DELETE CASCADE,
  verdict     TEXT NOT NULL
)${strict};
