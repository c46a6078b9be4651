common_test(demo SOURCES demo_test.cpp LINK demo sys)
