// No command loses a file that the user did not name, or lets a name control the terminal or the shell.

#include "protocol/base/Text.h"
#include "tests/recordings/import/LogCase.h"
#include "tests/support/Main.h"
#include "tests/support/ScriptRun.h"

namespace walkerscope::test::lostFilesTest {

class LostFilesTest : public QObject {
    Q_OBJECT

private slots:
    void importReplacesOnlyItsOwnEarlierMissions()
    {
        LogCase game;
        const QString mission = records("server", 0, 19'000, 1000, always("w=a x=1"));
        game.with("server.log", mission + mission + mission).space.run({"run", "jump-kind", "-o", "x-2.wrec"});
        const QByteArray unrelated = game.space.read("x-2.wrec");
        for (int again = 0; again < 2; ++again) {
            const Outcome imported = game.import({"--force"});
            QCONTAINS(imported.err, "mission 2 is in x-3.wrec");
            QCONTAINS(imported.err, "mission 3 is in x-4.wrec");
            QCOMPARE(game.recordings().size(), 4);
            QCOMPARE(game.space.read("x-2.wrec"), unrelated);
        }
    }

    void aFailedRunKeepsTheOldFile()
    {
        SKIP_ON_WINDOWS("a limit on a file's size");
        TestFolder folder;
        folder.run({"run", "jump-kind", "-o", "a.wrec"});
        QVERIFY(QFile::link("a.wrec", folder.path("link.wrec")));
        const QByteArray old = folder.read("a.wrec");
        folder.capFileSize(1024);
        for (const char* name : {"a.wrec", "link.wrec"}) {
            QCOMPARE(folder.run({"run", "double-tap", "-o", name}).status, 2);
            QCOMPARE(folder.read("a.wrec"), old);
        }
    }

    void recordMovesTheOldRecordingAside()
    {
        const TestFolder folder;
        folder.run({"run", "jump-kind", "-o", "a.wrec"});
        folder.write("a.wrec.notes.json", "{}");
        const QByteArray old = folder.read("a.wrec");
        const auto [server, address] = folder.serve({"double-tap", "--speed", "1000"});
        QCONTAINS(folder.run({"record", address, "-o", "a.wrec"}).err, "is now in a-old.wrec");
        QCONTAINS(folder.run({"record", address, "-o", "a.wrec"}).err, "is now in a-old-2.wrec");
        QCOMPARE(folder.read("a-old.wrec"), old);
        QCOMPARE(folder.read("a-old.wrec.notes.json"), "{}");
    }

    void aHuntKeepsWhatTheUserEdited()
    {
        const TestFolder folder;
        writeTill(folder);
        const auto files = [&] { return QDir(folder.path("found")).entryList({"never*"}).size(); };
        const QStringList hunt{"hunt", "till.toml", "--runs", "3", "-o", "found"};
        const QString name = "found/never-agrees-Shop_Till.m_iCoins.toml";
        folder.run(hunt);
        folder.run(hunt);
        QCOMPARE(files(), 2);
        const QByteArray edited = folder.read(name) + "# my edits\n";
        folder.write(name, edited);
        QCONTAINS(folder.run(hunt).out, "m_iCoins-2.toml");
        folder.run({"hunt", "till.toml", "--runs", "3", "--shard", "1/1", "-o", "part"});
        QCONTAINS(folder.run({"merge", "part", "-o", "found"}).out, "m_iCoins-2.toml");
        QCOMPARE(folder.read(name), edited);
        QCOMPARE(files(), 4);
    }

    void aFileThatIsReplacedKeepsItsMode()
    {
        SKIP_ON_WINDOWS("POSIX permissions");
        LogCase game;
        game.with("s.log", records("server", 0, 1000, 100, always("w=a x=1")));
        const auto [server, address] = game.space.serve({"double-tap", "--speed", "1000"});
        for (const QStringList& command : {QStringList{"import", "s.log", "-o", "a.wrec"},
                                           {"run", "jump-kind", "-o", "a.wrec"},
                                           {"record", address, "-o", "a.wrec"},
                                           {"export", "a.wrec", "-o", "a.csv"},
                                           {"bundle", "a.wrec", "-o", "a.zip"}}) {
            const QString path = game.space.path(command.last());
            game.space.run(command);
            QVERIFY(QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner));
            QCOMPARE(game.space.run(command).status, 0);
            QVERIFY2(!QFile::permissions(path).testAnyFlags(QFile::ReadGroup | QFile::ReadOther),
                     qPrintable(command[0]));
        }
    }

    void controlCharactersAreShownAsText()
    {
        LogCase game;
        game.with("s.log", "@WK1 t=0 m=server w=\"a\x1b]0;T\x07\xc2\x9b\" v=nan\n@WK1 t=1000 m=server "
                           "w=\"a\x1b]0;T\x07\xc2\x9b\" v=1\n")
            .import();
        for (const QStringList& command : {QStringList{"check", "x.wrec"},
                                           {"find", "x.wrec", "v == 1"},
                                           {"stats", "x.wrec", "v"},
                                           {"info", "x.wrec"}})
            QCONTAINS(game.space.run(command).out, "a\\x1b]0;T\\x07\\u009b");
        QCOMPARE(game.json({"info", "x.wrec"})["walkers"][0].toString(), "a\x1b]0;T\x07\xc2\x9b");
        QVERIFY(!game.space.run({"find", "x.wrec", "\x1b[2J == 1"}).err.contains('\x1b'));
    }

    void suggestedCommandsAreQuoted()
    {
        SKIP_ON_WINDOWS("a POSIX shell");
        LogCase game("clock-behind");
        game.with("my log.log", "@WK1 t=0 w=a x=1\n");
        QCONTAINS(game.space.run({"import", "my log.log", "-o", "x.wrec"}).err, "as in 'server=my log.log'");
        game.with("server.log", records("server", 0, 30'000, 100, walking(0)))
            .with("c2.log", records("\"c 1;$(id)\"", 0, 30'000, 100, walking(-5000)));
        QCONTAINS(game.without("my log.log").import().err, "--offset 'c 1;$(id)=");
        for (const char* word : {"", "it's", "a b;$(id)`x`\\"}) {
            QProcess shell;
            shell.start("sh", {"-c", QString::fromStdString("printf '[%s]' " + shellWord(word))});
            QCOMPARE(finish(shell).out, QByteArray("[") + word + ']');
        }
    }
};

WALKERSCOPE_TEST(LostFilesTest)

} // namespace walkerscope::test::lostFilesTest

#include "LostFilesTest.moc"
