// Numbers as text, for the page, the figures and the command. Intl.NumberFormat is not used, because starting it takes
// a tenth of the time to the first plot.

const withMinus = (text: string) => text.replaceAll("-", "−").replace("+", "");

export function formatCount(value: number): string {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** In the middle of an epoch, "2.35". It is rounded down, so that it never names an epoch that has not ended. */
export function formatEpoch(epoch: number): string {
  const whole = Math.floor(epoch);
  return formatCount(whole) + (epoch > whole ? `.${String(Math.floor(100 * (epoch - whole))).padStart(2, "0")}` : "");
}

/** "10 of 25", or "25" when the part is the whole. */
export function formatPart(part: number, whole: number): string {
  return part < whole ? `${formatCount(part)} of ${formatCount(whole)}` : formatCount(whole);
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Three significant digits. */
export function formatNumber(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 0.001 || size >= 1e6) return withMinus(value.toExponential(1));
  return withMinus(size >= 999.5 ? formatCount(Math.round(value)) : value.toPrecision(3));
}

/** As in the core's sentences, a share reads 0% or 100% only if it is exactly that. */
export function formatShare(share: number | null | undefined): string {
  if (share === null || share === undefined) return "–";
  const percent = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.max(1, Math.min(99, percent)) : percent}%`;
}

/** A round number, without trailing zeros: "0.5", "20K", "2.5e−4". */
export function formatTick(value: number, digits = 6): string {
  const size = Math.abs(value);
  const rounded = (number: number) => Number(number.toPrecision(digits));
  if (size !== 0 && (size < 0.001 || size >= 1e12)) return withMinus(rounded(value).toExponential());
  const thousands = size < 1e4 ? 0 : Math.floor(Math.log10(size) / 3);
  return withMinus(`${rounded(value / 1000 ** thousands)}${["", "K", "M", "B"][thousands]}`);
}

export const capitalized = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

/** Two significant digits, for where room is short. */
export function formatBrief(value: number): string {
  const size = Math.abs(value);
  if (size === 0) return "0";
  if (size < 0.01 || size >= 1e4) return withMinus(value.toExponential(0));
  return withMinus(value.toFixed(size < 10 ? 2 : size < 100 ? 1 : 0));
}
