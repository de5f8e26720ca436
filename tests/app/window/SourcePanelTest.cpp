// A mod in the window: open its folder, get a finding, go to the source line, and save a fix.

#include "app/window/source/SourceView.h"
#include "tests/support/Main.h"
#include "tests/support/ScriptRun.h"
#include "tests/support/TestWindow.h"

#include <QLabel>

namespace walkerscope::test::sourcePanelTest {

namespace {

class TillWindow : public TestWindow {
public:
    explicit TillWindow(bool isMended)
    {
        writeTill(folder(), isMended);
        drop({"till.toml"});
        waitUntil("the run is traced", [this] { return model().scripts.lines() && lastTick() == 240; });
        settle();
    }

    ui::SourceView& view() { return *find<ui::SourceView>("sourceView"); }
    /// Returns the machine, tick and source line, such as "server 63 line 14".
    QString place()
    {
        settle();
        return QString("%1 %2 line %3")
            .arg(session().nameOf(session().machine()))
            .arg(playhead())
            .arg(view().currentLine());
    }
    QString after(const QString& keys)
    {
        press(keys);
        return place();
    }
};

} // namespace

class SourcePanelTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedModIsLintedAndScaffolded()
    {
        TestWindow user;
        writeTill(user.folder());
        user.drop({"Mod"});
        user.model().scripts.goTo({user.model().scripts.location().script, 1});
        user.clickRow("findingsList", "missing-bump · Till.c:14");
        QCOMPARE(user.find<ui::SourceView>("sourceView")->currentLine(), 14);

        user.click("scaffold");
        user.chooseFile("made.toml");
        user.waitUntil("the scaffold runs", [&] { return user.model().scripts.lines() != nullptr; });
        QCONTAINS(user.folder().read("made.toml"), "Shop_Till.AskBuy");
        QVERIFY(user.session().recording().findMachine("bo").has_value());
    }

    void aValueLeadsToItsWriterAcrossTheNetwork()
    {
        TillWindow user(true);
        user.goTo(230);
        user.search("state", "coins");
        QCOMPARE(user.cells("Shop_Till.m_iCoins"), (QStringList{"7", "=", "="}));
        for (const int client : {2, 3}) {
            user.goTo(230);
            user.clickValue("Shop_Till.m_iCoins", client);
            QCOMPARE(user.place(), "server 63 line 14");
        }
        QVERIFY(user.view().markedLines().contains(19) && !user.view().markedLines().contains(8));
        QVERIFY(user.view().dimmedLines().contains(25) && !user.view().dimmedLines().contains(8));
    }

    void aMemberThatNeverAgreesIsMarkedUnderItsOwnName()
    {
        TillWindow user(false);
        user.goTo(100);
        user.search("state", "coins");
        QCOMPARE(user.cells("Shop_Till.m_iCoins").value(1), "≠10");
        const QAbstractItemModel& table = *user.find<QAbstractItemView>("stateTable")->model();
        QCOMPARE(table.index(0, 0).data().toString(), "Shop_Till");
        QCOMPARE(table.index(1, 0).data().toString(), "m_iCoins");
    }

    void stepsGoBothWaysWithStackAndLocals()
    {
        TillWindow user(false);
        user.click("sourceMargin", user.view().marginPointOf(14));
        QCOMPARE(user.rows("runsList").size(), 1);
        user.clickRow("runsList", "server");
        QCOMPARE(user.place(), "server 63 line 14");
        QCOMPARE(user.after("F11"), "server 63 line 19");
        QCOMPARE(user.after("F10"), "server 63 line 20");
        QVERIFY(user.rows("variablesList").join('\n').contains(QRegularExpression("price = 3.*\n.*left = 7")));
        QVERIFY(user.rows("stackList").join('\n').contains(QRegularExpression("Less.*\n.*RpcAsk_Buy")));
        QCOMPARE(user.after("Shift+F11"), "server 63 line 19");
        QVERIFY(!user.rows("variablesList").join('\n').contains("left"));
        QCOMPARE(user.after("Shift+F12"), "server 63 line 14");
    }

    void aSaveRunsAgainAndSaysWhatWent()
    {
        TillWindow user(false);
        QCONTAINS(user.rows("findingsList").join('\n'), "Shop_Till.m_iCoins");
        user.goTo(100);
        const QByteArray faulty = user.folder().read("Mod/Till.c");
        writeTill(user.folder(), true);
        user.waitUntil("the finding has gone",
                       [&] { return user.notice().contains("Gone: never-agrees Shop_Till.m_iCoins"); });
        user.settle();
        QCOMPARE(user.playhead(), 100);
        QCONTAINS(user.view().toPlainText(), "BumpMe");

        user.folder().write("Mod/Till.c", faulty.chopped(3));
        user.waitUntil("the mistake is named", [&] { return user.notice().contains("Till.c:"); });
        user.folder().write("Mod/Till.c", faulty);
        user.waitUntil("the finding is back", [&] { return user.notice().contains("New: never-agrees"); });
    }
};

WALKERSCOPE_WINDOW_TEST(SourcePanelTest)

} // namespace walkerscope::test::sourcePanelTest

#include "SourcePanelTest.moc"
