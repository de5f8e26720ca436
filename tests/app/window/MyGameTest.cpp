// The folders and file names that users choose for their own game's files.

#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

#include <QDir>
#include <QScopeGuard>
#include <QStandardPaths>

namespace walkerscope::test::myGameTest {

class MyGameTest : public QObject {
    Q_OBJECT

private slots:
    void theGamesLogsAreFoundInDocuments()
    {
        TestWindow user;
        // On Windows this has no effect, but there the test has its own Wine prefix.
        qputenv("HOME", user.folder().path("").toUtf8());
        qputenv("XDG_CONFIG_HOME", user.folder().path("config").toUtf8());
        QDir games(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/My Games");
        if (games.exists())
            QSKIP("This user has games, which a test must leave alone.");
        user.command("attach to my game");
        user.waitUntil("it says where it looked", [&] { return user.notice().contains("My Games"); });

        const QString launch = "ArmaReforgerWorkbench/logs/logs_2026-03-02_10-00-00";
        QVERIFY(games.mkpath(launch));
        const auto tidy = qScopeGuard([&] { games.removeRecursively(); });
        QFile log(games.filePath(launch + "/console.log"));
        QVERIFY(log.open(QIODevice::WriteOnly));
        log.write("@WK1 t=0 m=server w=atlas jump.number=1\r\n@WK1 t=1000 m=server w=atlas jump.number=2\r\n");
        log.close();
        user.command("attach to my game");
        user.waitUntil("the log is followed", [&] { return user.session().machine() >= 0 && user.lastTick() >= 60; });
        QVERIFY(user.session().recording().findEntity("atlas"));
    }

    void pathsMayHaveSpacesAccentsAndTheSystemsSeparators()
    {
        const TestFolder folder;
        const auto in = [](const char* name) { return QDir::toNativeSeparators(QString("Zoë's 記録/") + name); };
        QVERIFY(QDir().mkpath(folder.path(in("a=b"))));
        folder.write(in("a=b/é.log"), "@WK1 t=0 m=server w=Ünal jump.number=1\n");
        QCOMPARE(folder.run({"import", in("a=b/é.log"), "-o", in("ü.wrec")}).status, 0);
        QCOMPARE(folder.run({"bundle", in("ü.wrec"), "-o", in("ß.zip")}).status, 0);
        const QByteArray rows = folder.run({"export", in("ß.zip"), "--entity", "Ünal"}).out;
        QVERIFY2(rows.contains("Ünal") && rows.endsWith("}\n"), rows);
        QCONTAINS(folder.run({"info", in("ø.wrec")}).err, in("ø.wrec") + ": No such file");
    }

    void aRecordingThatIsOpenCanBeReplaced()
    {
        TestWindow user;
        user.openRun("jump-kind");
        const Tick last = user.lastTick();
        QCOMPARE(user.folder().run({"run", "tour", "-o", "jump-kind.wrec"}).status, 0);
        const auto held = openFile(user.folder().path("jump-kind.wrec").toStdString());
        QCOMPARE(user.folder().run({"repair", "jump-kind.wrec", "-o", "jump-kind.wrec", "--force"}).status, 0);
        QVERIFY(Recording(held, "held").complete());
        QVERIFY(user.session().recording().frameAt(0, last).has_value());
    }
};

WALKERSCOPE_WINDOW_TEST(MyGameTest)

} // namespace walkerscope::test::myGameTest

#include "MyGameTest.moc"
