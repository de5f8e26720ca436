walkerscope_library(reports
    SOURCES BugReport.cpp HtmlReport.cpp MarkdownReport.cpp Markup.cpp Story.cpp StoredVerdict.cpp SvgPlot.cpp VerdictText.cpp
    FORBID "Q"
    PUBLIC Walkerscope::runs)
