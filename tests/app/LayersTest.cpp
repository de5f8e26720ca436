// Tests the check of include layers that runs in every build.

#include "tests/support/Main.h"
#include "tests/support/Program.h"

#include <QDir>

namespace walkerscope::test::layersTest {

class LayersTest : public QObject {
    Q_OBJECT

private slots:
    void refuses_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("line");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* file, const char* line, const char* reason) {
            QTest::addRow("%s", file) << file << QByteArray(line) << reason;
        };
        row("inspector/analysis/Fine.h", R"(#include "recordings/store/Recording.h")", "");
        row("inspector/walker/Fine.h", "int hardpoint;", "");
        row("inspector/model/Sim.h", R"(#include "sim/engine/Time.h")", "reaches outside its layer");
        row("sim/engine/Clock.cpp", "#include <chrono>", "reaches outside its layer");
        row("protocol/model/Qt.h", "#include <QString>", "reaches outside its layer");
        row("app/reports/Pattern.cpp", "#include <QRegularExpression>", "");
        row("app/reports/Region.cpp", "#include <QRegion>", "reaches outside its layer");
        row("app/runs/Button.cpp", "#include <QRegularExpression>\n#include <QRadioButton>", "QRadioButton");
        row("app/window/Card.cpp", R"(#include "inspector/walker/WalkerKind.h")", "reaches outside its layer");
        row("recordings/store/Word.cpp", "int hardpoint;", "knows the walker");
        row("inspector/walker/Typo.cpp", R"(return event.kind == "jump.playd";)", "spells out a kind of event");
    }

    void refuses()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, line);
        QFETCH(QString, reason);
        const TestFolder folder;
        QVERIFY(QDir().mkpath(QFileInfo(folder.path(file)).path()));
        folder.write(file, line + '\n');
        QProcess guard;
        guard.start(CMAKE_PROGRAM,
                    {"-DROOT=" + folder.path(""), "-P", WALKERSCOPE_SOURCE_DIR "/packaging/cmake/CheckLayers.cmake"});
        const Outcome outcome = finish(guard);
        QCOMPARE(outcome.status == 0, reason.isEmpty());
        QCONTAINS(outcome.err.simplified(), reason);
    }
};

WALKERSCOPE_TEST(LayersTest)

} // namespace walkerscope::test::layersTest

#include "LayersTest.moc"
