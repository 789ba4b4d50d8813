import { expose, proxy } from "comlink";
import { Engine } from "../../../bindings/src/engine.ts";
import { ComparisonJobs, GradingJobs } from "../../../bindings/src/pool/jobs.ts";
import { DigitJobs } from "./digits.ts";
import { ExplainingJobs } from "./explaining.ts";
import { FileJobs } from "./files.ts";
import { Session } from "./session.ts";

const digits = new DigitJobs();

function jobsFor(engine: Engine) {
  return {
    digits: proxy(digits),
    run: proxy(new Session(engine)),
    comparing: proxy(new ComparisonJobs(engine)),
    explaining: proxy(new ExplainingJobs(engine)),
    files: proxy(new FileJobs(engine)),
    grading: proxy(new GradingJobs(engine)),
  };
}

export type Jobs = ReturnType<typeof jobsFor>;

// The first message brings the engine. The bridge waits for the reply before it calls anything.
addEventListener(
  "message",
  ({ data }: MessageEvent<ArrayBuffer>) => {
    Engine.start(data, digits.source).then((engine) => {
      expose(jobsFor(engine));
      postMessage("started");
    }, reportError);
  },
  { once: true },
);
