#include "inspector/views/timeline/Timeline.h"
#include "tests/support/Evening.h"
#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

#include <QAbstractButton>

namespace walkerscope::test::manyMachinesTest {

/// A server and 64 clients, of which c43 shows a wrong health for a while.
class FullServer : public TestWindow {
public:
    FullServer()
    {
        folder().run(writeEvening(folder(), {.seconds = 60}, [](const QString& machine, QByteArray& log) {
            if (machine == "c43")
                log.replace("health=95", "health=7");
        }));
        open("evening.wrec");
        settle();
        session().select(session().recording().findEntity("player42")->id);
    }

    ui::Timeline& timeline() { return *find<ui::Timeline>("timeline"); }

    QStringList machineRows()
    {
        QStringList names;
        for (const ui::Lane& lane : timeline().lanes()) {
            if (lane.ofOneMachine)
                names.append(lane.name);
        }
        return names;
    }

    void clickLane(const QString& name)
    {
        const auto lane = std::ranges::find(timeline().lanes(), name, &ui::Lane::name);
        if (lane == timeline().lanes().end())
            throw Error("there is no lane " + name.toStdString());
        click(&timeline(), QPoint(100, timeline().rectOf(*lane).center().y()));
    }
};

class ManyMachinesTest : public QObject {
    Q_OBJECT

private slots:
    void thoseThatDifferComeForwardAndTheRestFold()
    {
        FullServer user;
        user.session().selectMachine(*user.session().recording().server());
        user.goTo(1800);
        user.search("state", "health");
        QCOMPARE(user.cells("health").size(), 3);
        user.clickLane("Links and gaps");
        QCOMPARE(user.machineRows(), (QStringList{"server", "c43", "c1 + 62 more"}));
        user.clickLane("c1 + 62 more");
        QCOMPARE(user.machineRows().size(), 65);
        user.clickLane("Links and gaps");

        user.session().addPlot({"player42", "log.file"});
        QCOMPARE(user.machineRows(), (QStringList{"server", "c43", "c41 + 2 agree"}));
    }

    void aMachineIsPickedBySearch()
    {
        FullServer user;
        QVERIFY(user.find<QAbstractButton>("machine c43")->isVisible());
        user.click("moreMachines");
        user.type("57");
        user.press("Return");
        QCOMPARE(user.session().nameOf(user.session().machine()), "c57");
        QVERIFY(user.find<QAbstractButton>("machine c57")->isChecked());
    }
};

WALKERSCOPE_WINDOW_TEST(ManyMachinesTest)

} // namespace walkerscope::test::manyMachinesTest

#include "ManyMachinesTest.moc"
