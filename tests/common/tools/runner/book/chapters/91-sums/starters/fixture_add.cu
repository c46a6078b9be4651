// Lesson: chapters/91-sums#adding
namespace exercise {

int add(int a, int b) { return 0; }

}  // namespace exercise
