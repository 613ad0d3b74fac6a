/** With its question mark. What is empty is left out, and a list is joined by hyphens. */
export function queryOf(values: object): string {
  const texts = Object.entries(values).map(([name, value]): [string, string] => [
    name,
    Array.isArray(value) ? value.join('-') : String(value ?? ''),
  ]);
  const query = new URLSearchParams(texts.filter(([, text]) => text)).toString();
  return query && `?${query}`;
}
