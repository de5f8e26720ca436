// Checking a mod in the window: from the dropped folder to a proved fix.

#include "app/window/source/SourceView.h"
#include "tests/app/window/panels/PanelWindow.h"

#include <QDir>
#include <QLabel>

namespace walkerscope::test::modCheckTest {

namespace {

QByteArray lampWith(const char* bump)
{
    return QByteArray("class Lamp : ScriptComponent\n{\n[RplProp()] bool m_bOn;\nvoid Light()\n{\nm_bOn = true;\n") +
           bump + "\n}\n}\n";
}

void dropTheLamp(TestWindow& user)
{
    QDir().mkpath(user.folder().path("Mod"));
    user.folder().write("Mod/Lamp.c", lampWith(""));
    user.folder().write("Mod/Lamp.et", "GenericEntity {\n components {\n  Lamp \"{0000000000000001}\" {\n  }\n  "
                                       "RplComponent \"{0000000000000002}\" {\n  }\n }\n}\n");
    user.drop({"Mod"});
    user.waitUntil("the hunt ends",
                   [&] { return user.find<QLabel>("modHuntStatus")->text().startsWith("1 finding in"); });
}

} // namespace

class ModCheckTest : public QObject {
    Q_OBJECT

private slots:
    void aFindingOpensAtItsLineAndASavedFixIsProved()
    {
        PanelWindow user;
        dropTheLamp(user);
        QCONTAINS(user.rows("findingsList").join('|'), "missing-bump");
        QCONTAINS(user.rows("modHuntList").join('|'), "never-agrees · Lamp.c:6");
        QCONTAINS(user.rows("modHuntList").join('|'), "1 of 1");

        QVERIFY(!user.rows("findingsList").join('|').contains("applied"));
        QVERIFY(!user.find<QWidget>("playButton")->isVisible());

        user.clickRow("modHuntList", "Lamp.m_bOn");
        user.waitUntil("the case opens at its line", [&] {
            return user.session().focusedFinding() && user.model().scripts.lines() &&
                   user.find<ui::SourceView>("sourceView")->currentLine() == 6;
        });
        QCOMPARE(user.session().focusedFinding()->subject, "Lamp.m_bOn");
        QVERIFY(user.find<QWidget>("playButton")->isVisible());

        user.folder().write("Mod/Lamp.c", lampWith("Print(1);"));
        user.waitUntil("it is not fixed", [&] { return user.notice().contains("Not fixed: Lamp.m_bOn"); });
        user.folder().write("Mod/Lamp.c", lampWith("Replication.BumpMe();"));
        user.waitUntil("it is fixed", [&] { return user.notice().contains("Fixed: Lamp.m_bOn"); });
    }

    void theModsTabSaysWhichFindingsWent()
    {
        PanelWindow user;
        dropTheLamp(user);
        // Taking the work away is no fix.
        user.folder().write("Mod/Lamp.c", lampWith("").replace("m_bOn = true;", "Replication.BumpMe();"));
        user.waitUntil("it is not proved",
                       [&] { return user.rows("modHuntList").join('|').contains("Not proved: Lamp.m_bOn"); });
        user.folder().write("Mod/Lamp.c", lampWith("Replication.BumpMe();"));
        user.waitUntil("it is fixed", [&] { return user.rows("modHuntList").join('|').contains("Fixed: Lamp.m_bOn"); });
        user.waitUntil("the hunt ends",
                       [&] { return user.find<QLabel>("modHuntStatus")->text().startsWith("No findings in"); });
    }
};

WALKERSCOPE_WINDOW_TEST(ModCheckTest)

} // namespace walkerscope::test::modCheckTest

#include "ModCheckTest.moc"
