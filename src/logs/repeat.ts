const changing = new RegExp(
  [
    /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?/, // times
    /m=\+\d{1,9}\.\d{1,9}/,
    /\b(?:\d{1,9}(?:\.\d{1,9})?(?:h|ms|m|s|µs|ns)){1,3}\b/, // durations
    /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/, // request ids
    /#\d{1,9}/, // attempts
    /:[3-6]\d{4}\b/, // a client's port
    /\b0xc0[\da-f]{8}\b/, // Go's pointers
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

/**
 * Equal for messages that say the same again. Only what changes with each try is left out: names, addresses and
 * status codes tell messages apart.
 */
export function repeatKey(message: string): string {
  return message.replace(changing, '');
}
