// The timeline's ruler, its fixed lane, its keys and menus, and the plots as a panel.

#include "inspector/views/timeline/RulerAndLabels.h"
#include "tests/app/window/panels/PanelWindow.h"

#include <QScreen>
#include <QScrollBar>
#include <QSignalSpy>

namespace walkerscope::test::timelinePanelTest {

using namespace ui;

class TimelinePanelTest : public QObject {
    Q_OBJECT

private slots:
    void theRulerSwitchesBetweenTimeAndTicks()
    {
        PanelWindow user;
        user.openRun("double-tap");
        const auto ruler = [&] {
            return user.lanes().grab({labelWidth + 100, overviewHeight, 500, headHeight - overviewHeight}).toImage();
        };
        const QImage withTime = ruler();
        user.click(&user.lanes(), rulerUnitRect.center());
        QVERIFY(user.session().view().showsTicks && ruler() != withTime);
        user.rightClick(&user.lanes(), user.pointOf(100));
        user.pick("Show time");
        QCOMPARE(ruler(), withTime);
        user.rightClick(&user.lanes(), user.pointOf(100));
        user.pick("Begin the range here");
        QCOMPARE(user.session().view().range->first, 100);
        QCOMPARE((TimeScale{.span = 1000, .width = 1000}.decimalStepFor(60)), 100);
    }

    void scrubbingLeavesNothingStaleOnTheScreen()
    {
        PanelWindow user({1366, 768});
        user.openRun("late-joiners");
        user.session().addPlot({"atlas", "body.height"});
        user.session().setMode(ViewMode::Split);
        Viewport& viewport = user.viewport();
        viewport.setAlwaysSmooth(true);
        const auto isUpToDate = [](QWidget& widget) {
            QWidget& window = *widget.window();
            const QRect area(widget.mapTo(&window, QPoint()), widget.size());
            const QImage shown = window.screen()->grabWindow(window.winId()).toImage().copy(area);
            return shown.convertToFormat(QImage::Format_RGB32) ==
                   window.grab(area).toImage().convertToFormat(QImage::Format_RGB32);
        };
        for (const Tick tick : {100, 101, 400, 0, 250}) {
            user.session().seek(tick);
            user.settle();
            QVERIFY(isUpToDate(user.lanes()));
            QVERIFY(isUpToDate(viewport));
        }
    }

    void theFindingsLaneStaysWhileTheLanesScroll()
    {
        PanelWindow user({1366, 768});
        user.openRun("late-joiners");
        for (const char* field : {"body.height", "body.speed", "jump.fuel", "shield.percent"})
            user.session().addPlot({"atlas", field});
        Timeline& timeline = user.lanes();
        user.wheel(&timeline, {500, 100}, -10);
        QVERIFY(timeline.findChild<QScrollBar*>()->value() > 0);
        const QRect row = timeline.rectOf(timeline.lanes().front());
        QCOMPARE(row.top(), headHeight);
        const analysis::Finding finding = user.session().verdict().findings.front();
        const QPoint mark(user.pointOf(finding.tick).x(), row.center().y());
        QVERIFY(user.rightClick(&timeline, mark).contains("Mark as known"));
        user.press("Escape");
        user.click(&timeline, mark);
        QVERIFY(user.session().focusedFinding() == finding);
    }

    void aDragIsOneStepForBack()
    {
        PanelWindow user;
        user.openRun("double-tap");
        const QSignalSpy seeks(&user.session(), &Session::aboutToSeek);
        user.drag(&user.lanes(), user.pointOf(50), user.pointOf(150));
        QCOMPARE(user.playhead(), 150);
        QCOMPARE(seeks.size(), 1);
        user.showPanel("Network");
        user.wheel(user.find<QWidget>("networkChart"), {100, 100}, 1);
        QVERIFY(user.playhead() < 150);
        QCOMPARE(seeks.size(), 1);
    }

    void lanesWorkFromTheKeyboard()
    {
        PanelWindow user;
        user.openRun("double-tap");
        user.clickTimeline(120);
        user.press("Down Down Down Down Down");
        QCONTAINS(user.copied(), "jump at 0:02.000 · tick 120\nserver: burn");
        const std::size_t before = user.lanes().lanes().size();
        user.press("Return");
        QVERIFY(user.lanes().lanes().size() > before);
        user.press("Down Down Return");
        QCOMPARE(user.session().view().machine, "c1");
        const auto lane = std::ranges::find(user.lanes().lanes(), "jump", &Lane::name);
        QVERIFY(user.rightClick(&user.lanes(), {100, user.lanes().rectOf(*lane).center().y()}).contains("Plot"));
        user.pick("Close the lane");
        QCOMPARE(user.lanes().lanes().size(), before);
    }

    void plotsShareAPanelsHeight()
    {
        PanelWindow user;
        user.openRun("double-tap");
        Timeline plots(user.session());
        plots.setContent(Timeline::Content::Plots);
        plots.resize(600, headHeight + 300);
        plots.show();
        QVERIFY(QTest::qWaitForWindowExposed(&plots));
        QCONTAINS(plots.hint(), "No plots yet");
        user.session().addPlot({"atlas", "body.height"});
        user.session().addPlot({"atlas", "jump.fuel"});
        QCOMPARE(plots.hint(), "");
        QCOMPARE(plots.lanes().size(), 2);
        QCOMPARE(plots.rectOf(plots.lanes()[1]), QRect(0, headHeight + 150, 600, 150));
        plots.setContent(Timeline::Content::Lanes);
        QCOMPARE(std::ranges::count(plots.lanes(), Lane::Plot, &Lane::kind), 0);
        QCOMPARE(plots.lanes().front().kind, Lane::Findings);
    }
};

WALKERSCOPE_WINDOW_TEST(TimelinePanelTest)

} // namespace walkerscope::test::timelinePanelTest

#include "TimelinePanelTest.moc"
