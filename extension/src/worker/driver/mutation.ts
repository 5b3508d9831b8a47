const HARMLESS_METHODS = /^(GET|HEAD|OPTIONS)$/;
/** A write mistaken for telemetry would run without asking, so `collect` and `track` count only near the root. */
const TELEMETRY_PATH =
  /\/(beacons?|rum|ping|heartbeat|csp-report|matomo|piwik)(\.\w+)?\/?$|\/(analytics|telemetry|cdn-cgi)(\/|$)|^(\/(api|v\d|\w))*\/(collect|track)\/?$/i;
const QUERY_PATH = /\/(search|suggest|autocomplete|typeahead|preview)(\.\w+)?\/?$/i;
/** A GraphQL document that is a query, as JSON has it. */
const GRAPHQL_QUERY = /"query"\s*:\s*"(\s|\\n)*(query\b|\{)/;

/** Whether a request may change something on the site. Telemetry and queries do not. */
export function mayMutate({ method, url, postData = '' }: { method: string; url: string; postData?: string }): boolean {
  if (HARMLESS_METHODS.test(method)) return false;
  if (method !== 'POST') return true;
  const path = URL.parse(url)?.pathname ?? '';
  return (
    !TELEMETRY_PATH.test(path) &&
    !QUERY_PATH.test(path) &&
    !(GRAPHQL_QUERY.test(postData) && !/\bmutation\b/.test(postData))
  );
}
