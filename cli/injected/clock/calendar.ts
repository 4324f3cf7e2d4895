import { define, replace } from "../dom/patch.js";
import { pageTime, readClock } from "./timers.js";

function installDates(start: number): void {
  const now = (): number => start + readClock();
  const RealDate = Date;
  const SteppedDate = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (_date, args, subclass) => Reflect.construct(RealDate, args.length ? args : [now()], subclass),
  });
  replace(RealDate, "now", now);
  replace(RealDate.prototype, "constructor", SteppedDate);
  replace(window, "Date", SteppedDate);
  replace(performance, "now", readClock);
  replace(performance, "timeOrigin", start);
  // Frameworks drop an event that seems older than its listener.
  define(Event.prototype, "timeStamp", { get: pageTime });

  const formats = Intl.DateTimeFormat.prototype;
  const getFormat = Object.getOwnPropertyDescriptor(formats, "format")?.get;
  const toParts = formats.formatToParts;
  define(formats, "format", {
    get(this: Intl.DateTimeFormat) {
      return (date: Date | number = now()): string => getFormat?.call(this)(date);
    },
  });
  replace(formats, "formatToParts", function (this: Intl.DateTimeFormat, date: Date | number = now()) {
    return toParts.call(this, date);
  });
}

interface Instant {
  toZonedDateTimeISO(zone: unknown): Record<string, () => unknown>;
}

function installTemporal(): void {
  const temporal:
    | { Now: { timeZoneId(): string }; Instant: { fromEpochMilliseconds(ms: number): Instant } }
    | undefined = Reflect.get(window, "Temporal");
  if (!temporal) return;
  const instant = (): Instant => temporal.Instant.fromEpochMilliseconds(Date.now());
  const zoned = (zone: unknown = temporal.Now.timeZoneId()): Record<string, () => unknown> =>
    instant().toZonedDateTimeISO(zone);
  replace(temporal.Now, "instant", instant);
  replace(temporal.Now, "zonedDateTimeISO", zoned);
  for (const part of ["DateTime", "Date", "Time"])
    replace(temporal.Now, `plain${part}ISO`, (zone?: unknown) => zoned(zone)[`toPlain${part}`]?.());
}

/** The browser judges a cookie's end by real time, and the app works it out in page time. */
function installCookies(ahead: number): void {
  const { get, set } = Object.getOwnPropertyDescriptor(Document.prototype, "cookie") ?? {};
  const shifted = (whole: string, date: string): string => {
    const end = Date.parse(date);
    if (Number.isNaN(end)) return whole;
    return `; expires=${new Date(end > Date.now() ? end - ahead : 0).toUTCString()}`;
  };
  define(Document.prototype, "cookie", {
    get,
    set(this: Document, cookie: string) {
      set?.call(this, String(cookie).replace(/;\s*expires=([^;]*)/i, shifted));
    },
  });
}

export function installCalendar(start: number): void {
  installCookies(start - Date.now());

  installDates(start);
  installTemporal();
}
