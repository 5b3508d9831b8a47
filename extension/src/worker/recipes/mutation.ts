const HARMLESS_METHODS = /^(GET|HEAD|OPTIONS)$/;
/** Taking a write for a report would let it run unasked, so a word that can name either counts only near the root. */
const REPORTING =
  /\/(beacons?|rum|ping|heartbeat|csp-report|matomo|piwik)(\.\w+)?\/?$|\/(analytics|telemetry|cdn-cgi)(\/|$)|^(\/(api|v\d|\w))*\/(collect|track)\/?$/i;
const ASKING = /\/(search|suggest|autocomplete|typeahead|preview)(\.\w+)?\/?$/i;
/** A GraphQL document that is a query, as JSON has it. */
const GRAPHQL_QUERY = /"query"\s*:\s*"(\s|\\n)*(query\b|\{)/;

/** Whether a request to the site may change something there. Reports of usage and mere questions do not. */
export function mayMutate({ method, url, postData = '' }: { method: string; url: string; postData?: string }): boolean {
  if (HARMLESS_METHODS.test(method)) return false;
  if (method !== 'POST') return true;
  const path = URL.parse(url)?.pathname ?? '';
  return (
    !REPORTING.test(path) && !ASKING.test(path) && !(GRAPHQL_QUERY.test(postData) && !/\bmutation\b/.test(postData))
  );
}
