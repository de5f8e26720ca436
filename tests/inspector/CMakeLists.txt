walkerscope_test(analysis/ChecksTest LINK Walkerscope::takes)
walkerscope_test(analysis/ImperfectDataTest LINK Walkerscope::takes)
walkerscope_test(analysis/QuestionsTest LINK Walkerscope::takes)
# The widgets are tested in the whole window, in tests/app/window/.
walkerscope_test(model/ModelTest LINK Walkerscope::views)
