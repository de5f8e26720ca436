# The widgets are tested in the whole window, in tests/app/.
walkerscope_test(ModelTest LINK Walkerscope::timeline)
