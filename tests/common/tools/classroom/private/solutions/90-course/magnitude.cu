// Drop the sign.
// Lesson: chapters/90-course#signs
namespace exercise {

int magnitude(int x) { return x < 0 ? -x : x; }

}  // namespace exercise
