/** Workspaces, agents, browsers and identities: who may do what, and on which sites. */
package dev.baton.access;
