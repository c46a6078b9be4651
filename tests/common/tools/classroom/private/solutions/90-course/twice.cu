// Double a number.
// Lesson: chapters/90-course#signs
namespace exercise {

int twice(int x) { return 2 * x; }

}  // namespace exercise
