/**
 * Webhooks: the request that each chat service accepts, and the delivery of a waiting handoff's
 * notice and reminder. A webhook's URL is a credential, and leaves this package only as a request.
 */
package dev.baton.notify;
