// scripts/lessons.ts provides this module. It has its value only once the engine has started.
declare module "examples:lessons" {
  const lessons: { name: string; lesson: import("../../../bindings/src/types/index.ts").Lesson }[];
  export default lessons;
}
