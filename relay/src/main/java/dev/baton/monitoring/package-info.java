/** {@code /healthz} and {@code /metrics}. */
package dev.baton.monitoring;
