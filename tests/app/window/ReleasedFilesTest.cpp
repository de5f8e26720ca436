// What each release wrote opens whole: the files of recordings/samples/release-*/.

#include "tests/support/Main.h"
#include "tests/support/TestWindow.h"

#include <QCryptographicHash>
#include <QDockWidget>

namespace walkerscope::test::releasedFilesTest {

using namespace ui;

namespace {

QByteArray sample(const QString& name)
{
    QFile file(WALKERSCOPE_SOURCE_DIR "/recordings/samples/release-" + name);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("there is no sample " + name.toStdString());
    return file.readAll();
}

/// Windows ends the lines otherwise.
QString digestOf(QByteArray text)
{
    return QCryptographicHash::hash(text.replace("\r\n", "\n"), QCryptographicHash::Sha1).toHex().left(12);
}

void expectTheViewOf03(const ViewState& view)
{
    QCOMPARE(view.plots, (std::vector<Plot>{{"brute", "wreck.time"}}));
    QCOMPARE(view.bookmarks, (std::vector<Bookmark>{{63, "falls left"}}));
    QVERIFY(view.showsTicks);
    QCOMPARE(view.pinnedFields, std::set<std::string>{"wreck.side"});
}

} // namespace

class ReleasedFilesTest : public QObject {
    Q_OBJECT

private slots:
    /// The digests are of what the release itself exported.
    void aBundleHasItsValuesAndIsVerified_data()
    {
        QTest::addColumn<QString>("states");
        QTest::addColumn<QString>("events");
        QTest::addColumn<QStringList>("options");
        const QStringList none;
        QTest::newRow("0.2/simulation.zip") << "b9195b7dac62" << "0d4446bc7b65" << none;
        QTest::newRow("0.2/logs.zip") << "a087de4085f3" << "de009b99a956" << none;
        QTest::newRow("0.2/scripts.zip") << "1217f62d950b" << "9c637c74cc18"
                                         << QStringList{"--set=engine.component_find=siblings"};
        QTest::newRow("0.3/simulation.zip") << "b9195b7dac62" << "0d4446bc7b65" << none;
        QTest::newRow("0.3/logs.zip") << "a087de4085f3" << "3fd2a1c547b8" << none;
        QTest::newRow("0.3/scripts.zip") << "274f97a59f9b" << "4200eaf5d3b1" << none;
    }

    void aBundleHasItsValuesAndIsVerified()
    {
        QFETCH(const QStringList, options);
        TestWindow user;
        const TestFolder& folder = user.folder();
        folder.write("bug.zip", sample(QTest::currentDataTag()));
        QTEST(digestOf(folder.run({"export", "bug.zip"}).out), "states");
        QTEST(digestOf(folder.run({"export", "bug.zip", "--events"}).out), "events");
        const Outcome verified = folder.run(QStringList{"verify", "bug.zip"} + options);
        VERIFY_SUCCESS(verified);
        QCONTAINS(verified.out, "found again");
        user.open("bug.zip");
        QVERIFY(user.session().source().bundle->faults.empty());
        QCOMPARE(user.session().verdict().findings.size(), verified.out.count("found again"));
    }

    void aBundleOf03HasItsView()
    {
        TestWindow user;
        user.folder().write("bug.zip", sample("0.3/simulation.zip"));
        user.open("bug.zip");
        QCOMPARE(user.playhead(), 63);
        QCOMPARE(user.session().view().mode, ViewMode::Split);
        expectTheViewOf03(user.session().view());
    }

    void theSettingsAndNotesOf03Open()
    {
        TestWindow user;
        for (const QString name : {"collapse.wrec", "collapse.wrec.notes.json"})
            user.folder().write(name, sample("0.3/" + name));
        user.restart([&] { user.folder().write("config/walkerscope/walkerscope.ini", sample("0.3/walkerscope.ini")); });
        const Preferences& preferences = user.window().preferences();
        QCOMPARE(&Theme::current(), &Theme::light());
        QCOMPARE(preferences.recent(), QStringList{"/runs/collapse.wrec"});
        QCOMPARE(preferences.summaries().at(0).findings, 1);
        QCOMPARE(preferences.layouts(Preferences::Shelf::Files).at(0).name, "/runs/collapse.wrec");

        user.open("collapse.wrec");
        QVERIFY(user.find<QDockWidget>("whyDock")->isHidden());
        QVERIFY(user.find<QDockWidget>("sceneDock")->isVisible());
        QCOMPARE(user.session().view().known, (std::vector<KnownFinding>{{"collapse-side", 63, "c1", "brute", ""}}));
        user.command("layouts falls");
        expectTheViewOf03(user.session().view());

        user.restart();
        user.open("collapse.wrec");
        expectTheViewOf03(user.session().view());
    }
};

WALKERSCOPE_WINDOW_TEST(ReleasedFilesTest)

} // namespace walkerscope::test::releasedFilesTest

#include "ReleasedFilesTest.moc"
