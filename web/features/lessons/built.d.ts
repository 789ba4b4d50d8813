// scripts/lessons.ts provides this module.
declare module "examples:lessons" {
  const lessons: import("./lesson.ts").Lesson[];
  export default lessons;
}
