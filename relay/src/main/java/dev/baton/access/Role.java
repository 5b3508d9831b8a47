package dev.baton.access;

import com.google.common.base.Ascii;

/** What an agent may do in a workspace. */
public enum Role {
  /** May list, request a plain handoff and wait for it, but never read page content. */
  VIEW,
  /** May also read and operate pages, and prepare and close handoffs. */
  EDIT;

  public boolean includes(Role needed) {
    return this == EDIT || needed == VIEW;
  }

  @Override
  public String toString() {
    return Ascii.toLowerCase(name());
  }
}
