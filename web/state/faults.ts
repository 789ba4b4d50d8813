/**
 * What to tell the user of something that was thrown. We refuse input with a plain `Error`. Any other kind is a fault of
 * ours or the browser's, and goes to the console as well, where a bug report and the tests can find it.
 */
export function messageOf(thrown: unknown): string {
  const error = thrown as Error;
  if (error.name !== "Error") console.error(error);
  return error.message;
}
