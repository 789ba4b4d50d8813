// The program of a `Thread`. The build turns it into text, so that a user's bundler has no second file to find.
import { type Endpoint, expose, proxy } from "comlink";
import { digitsOnDisk } from "../digits/source.ts";
import { Engine } from "../engine.ts";
import { ComparisonJobs, GradingJobs } from "./jobs.ts";

const { parentPort, workerData } = process.getBuiltinModule("node:worker_threads");

// Calls wait in the port until it has a listener.
void Engine.start(workerData.engine, digitsOnDisk(workerData.site)).then((engine) => {
  const jobs = { comparing: proxy(new ComparisonJobs(engine)), grading: proxy(new GradingJobs(engine)) };
  expose(jobs, parentPort as unknown as Endpoint);
});
