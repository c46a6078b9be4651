# The runner's tests try the whole command, on their small book.
common_test(selftest_edits SOURCES edits_test.cpp LINK selftest)
