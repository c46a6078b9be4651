namespace exercise {

const char* source() {
  return R"(
__kernel void count(__global int* numbers) {
  const int i = get_global_id(0);
  numbers[i] = i;
}
)";
}

}  // namespace exercise
