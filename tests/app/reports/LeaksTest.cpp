// A bundle is made to be attached to a public tracker.

#include "app/reports/Secrets.h"
#include "tests/recordings/import/LogCase.h"
#include "tests/support/Bundles.h"
#include "tests/support/Main.h"
#include "tests/support/ScriptRun.h"

namespace walkerscope::test::leaksTest {
namespace {

/// Returns the text of every member, including all that can be read out of the clip and of the page's replay.
QString allTextOf(const TestFolder& folder, const QString& name)
{
    QString all;
    Bundle bundle = unzipped(folder.read(name));
    all += text(Recording(storageOf(bundle.members.extract(members::clip).mapped()), "clip").scenario());
    for (const auto& [member, bytes] : bundle.members)
        all += text(bytes);
    all += replayDataIn(QByteArray::fromStdString(bundle.members.at(members::htmlReport)));
    for (const QStringList& rows : {QStringList(), {"--events"}, {"--shapes"}, {"--links"}})
        all += folder.run(QStringList{"export", name} + rows).out;
    return all;
}

const QString log =
    "10:02:10.000  BACKEND      : Authenticated player: rplIdentity=0x1 name=Zed Zero\n"
    "10:02:11.000  SCRIPT       : @WK2 t=50000 seq=1 m=server w=BobNick kind=box ammo=1 token=SECRET0 note=\"zed zero "
    "did it\"\n"
    "10:02:11.130  SCRIPT       : Player BobNick joined faction US\n"
    "10:02:11.150  BACKEND   (E): Curl error: https://chat.example.com/api/webhooks/1234/SECRET1 failed\n"
    "10:02:11.160  SCRIPT       : Config loaded: "
    "{\"password\":\"SECRET2\",\"passwordAdmin\":\"SECRET3\",\"apiKey\":\"SECRET4\"}\n"
    "10:02:11.180  SCRIPT    (W): Connection from 1.1.8.99 refused; build server 88.12.3.4 down\n"
    "10:02:11.200  SCRIPT    (E): Virtual Machine Exception\n\nReason: no seat for BobNick with token=SECRET5\n"
    "10:02:11.300  SCRIPT       : @WK2 t=50300 seq=2 w=BobNick ammo=nan\n"
    "10:02:12.000  SCRIPT       : @WK2 t=51000 seq=3 w=BobNick ammo=2\n";

} // namespace

class LeaksTest : public QObject {
    Q_OBJECT

private slots:
    void freeTextIsLeftOutUnlessAFindingRestsOnIt()
    {
        LogCase game;
        game.with("server.log", log).import();
        const Outcome plain = game.space.run({"bundle", "x.wrec", "-o", "plain.zip"});
        QCONTAINS(plain.err, "4 lines of log text are left out");
        const QString contents = allTextOf(game.space, "plain.zip");
        QCONTAINS(contents, "no seat for [player-");
        QVERIFY(!contents.contains(QRegularExpression("joined faction|Curl|Config loaded|refused;")));

        QCOMPARE(game.space.run({"bundle", "x.wrec", "-o", "all.zip", "--with-log-text"}).err, "");
        for (const char* kept : {"joined faction US", "Curl error: https://chat.example.com/[path-", "Config loaded"})
            QCONTAINS(allTextOf(game.space, "all.zip"), kept);
        for (const char* name : {"plain.zip", "all.zip"}) {
            const QRegularExpression secret(R"(SECRET\d|bobnick|zed zero|1\.1\.8\.99|88\.12\.3\.4)",
                                            QRegularExpression::CaseInsensitiveOption);
            QCOMPARE(secret.match(allTextOf(game.space, name)).captured(), "");
            const Outcome verified = game.space.run({"verify", name});
            QCONTAINS(verified.out, "found again: script-error");
            QCONTAINS(verified.out, "found again: non-finite");
            QCOMPARE(verified.status, 0);
        }
    }

    void secretsAreHidden_data()
    {
        QTest::addColumn<QString>("hidden");
        const std::vector<std::pair<const char*, const char*>> cases{
            {"Authorization: Bearer abc.def-123", "Authorization: Bearer [secret-1]"},
            {"GET https://db.example.com/x?token=abc failed", "GET https://db.example.com/[path-1] failed"},
            {"http://example.com:8080?key=abc", "http://example.com:8080?[path-1]"},
            {"postgres://ada:hunter2@localhost/game", "postgres://[secret-1]@localhost/[path-1]"},
            {"rcon_password = 'two words' ok", "rcon_password = '[secret-1]' ok"},
            {"{\\\"api_key\\\": \\\"abc\\\"}", "{\\\"api_key\\\": \\\"[secret-1]\\\"}"},
            {"started with -adminPassword hunter -maxFPS 60", "started with -adminPassword [secret-1] -maxFPS 60"},
            {"the password is hunter2", "the password is [secret-1]"},
            {"sent ghp_abcdefghijklmnop1234", "sent [secret-1]"},
            {"tokens=5, version 1.9.0.37, wrong password given", "tokens=5, version 1.9.0.37, wrong password given"}};
        for (const auto& [given, hidden] : cases)
            QTest::newRow(given) << hidden;
    }

    void secretsAreHidden()
    {
        QFETCH(QString, hidden);
        QCOMPARE(text(Secrets().hide(QTest::currentDataTag())), hidden);
        QCOMPARE(text(Secrets().hide(hidden.toStdString())), hidden);
    }

    void aGamesOwnEventsFromBeforeTheClipStayOut()
    {
        LogCase game;
        game.with("server.log", "@WK1 t=0 m=server w=a ev=chat text=\"my diary\"\n" +
                                    records("server", 0, 60'000, 500, always("w=a x=1")))
            .import();
        game.space.run({"bundle", "x.wrec", "--from", "0:50", "-o", "x.zip"});
        QVERIFY(!allTextOf(game.space, "x.zip").contains("my diary"));
    }

    void noMemberNamesAFolderAboveTheMod()
    {
        const TestFolder folder;
        writeTill(folder);
        folder.write("stub.c", "class Stub {}");
        const QString above = QDir(folder.path("")).dirName();
        folder.write("till.toml", folder.read("till.toml")
                                      .replace("script.mods = [\"Mod\"]",
                                               QString("script.mods = ['%1']\nscript.stubs = ['../%2/stub.c']")
                                                   .arg(folder.path("Mod/"), above)
                                                   .toUtf8()));
        const TestFolder elsewhere;
        folder.run({"run", "till.toml", "-o", "x.wrec"});
        folder.run({"bundle", "x.wrec", "--with-sources", "-o", "x.zip"});
        folder.run({"hunt", "till.toml", "--runs", "3", "-o", elsewhere.path("")});
        for (const auto& [where, name] :
             {std::pair(&folder, "x.zip"), {&elsewhere, "never-agrees-Shop_Till.m_iCoins.zip"}}) {
            QCONTAINS(allTextOf(*where, name), "Shop_Till");
            QVERIFY(!allTextOf(*where, name).contains(above));
            QCONTAINS(where->run({"verify", name, "--mod", folder.path("Mod")}).out, "every frame of");
        }
        for (const TestFolder* from : {&folder, &elsewhere}) {
            QCOMPARE(from->run({"lint", folder.path("Mod"), "--sarif", "r.sarif", "--junit", "r.xml"}).status, 1);
            QCONTAINS(from->read("r.sarif"), "\"uri\": \"Mod/Till.c\"");
            QVERIFY(!(from->read("r.sarif") + from->read("r.xml")).contains(above.toUtf8()));
        }
    }

    void aScenarioThatIsLeftOutIsNotInTheClipEither()
    {
        const Bundle bundle = bundleOf(TestRun("jump-kind"), [](BugReport& report) { report.scenario.clear(); });
        QVERIFY(!Recording(storageOf(bundle.members.at(members::clip)), "clip").hasScenario());
    }
};

WALKERSCOPE_TEST(LeaksTest)

} // namespace walkerscope::test::leaksTest

#include "LeaksTest.moc"
