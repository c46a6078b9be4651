// Drop the sign.
// Lesson: chapters/90-course#signs
namespace exercise {

int magnitude(int x) { return x; }

}  // namespace exercise
