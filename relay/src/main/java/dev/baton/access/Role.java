package dev.baton.access;

import com.google.common.base.Ascii;

/** What an agent may do in a workspace. */
public enum Role {
  /** List, ask for a plain handoff and wait; never page content. */
  VIEW,
  /** Also drive pages, and prepare and close handoffs. */
  EDIT;

  public boolean includes(Role needed) {
    return this == EDIT || needed == VIEW;
  }

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
