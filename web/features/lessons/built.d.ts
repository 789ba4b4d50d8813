// scripts/lessons.ts provides this module. It has its value only once the engine has started.
declare module "examples:lessons" {
  const lessons: {
    name: string;
    /** The title of its course. */
    course: string;
    title: string;
    /** It is missing if it lies in the side file. */
    lesson?: import("../../../bindings/src/types/index.ts").Lesson;
  }[];
  export default lessons;
}
