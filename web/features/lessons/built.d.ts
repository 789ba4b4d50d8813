// scripts/lessons.ts provides this module.
declare module "examples:lessons" {
  const lessons: { name: string; lesson: import("../../../bindings/src/types/index.ts").Lesson }[];
  export default lessons;
}
