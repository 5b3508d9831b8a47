const HARMLESS_METHODS = /^(GET|HEAD|OPTIONS)$/;
const REPORTING =
  /(^|[/._-])(beacons?|collect|track(ing)?|analytics|telemetry|metrics|rum|ping|heartbeat|csp-report|logs?|matomo|piwik)(\.\w+)?\/?$|\/(analytics|telemetry|cdn-cgi)\//i;
const ASKING = /(^|[/._-])(search|suggest(ions)?|autocomplete|typeahead|preview)(\.\w+)?\/?$/i;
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
