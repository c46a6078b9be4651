namespace exercise {

int major_version() { return 0; }

}  // namespace exercise
