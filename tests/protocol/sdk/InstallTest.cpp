// Tests the installed files from their installed location.

#include "protocol/sdk/GamePublisher.h"
#include "protocol/transport/Subscriber.h"
#include "tests/support/Main.h"
#include "tests/support/OtherPrograms.h"

#include <QCryptographicHash>
#include <QDeadlineTimer>
#include <QDir>
#include <QJsonArray>
#include <QMimeDatabase>
#include <QTest>

namespace walkerscope::test::installTest {

using namespace std::chrono_literals;

namespace {

const QString anyPort = "tcp://127.0.0.1:*";

/// Returns the Python that the user names, else the one that ./dev test has installed, else the system's.
QString findPython()
{
    if (!qEnvironmentVariableIsEmpty("WALKERSCOPE_PYTHON"))
        return qEnvironmentVariable("WALKERSCOPE_PYTHON");
    const QString installed = WALKERSCOPE_SOURCE_DIR "/build/python/bin/python";
    return QFile::exists(installed) ? installed : "python3";
}

/// Starts one of the examples, and returns the address that it announces.
QString startExample(QProcess& process, const QString& program, const QStringList& arguments)
{
    process.setProcessChannelMode(QProcess::ForwardedErrorChannel);
    process.start(program, arguments);
    while (!process.canReadLine() && process.waitForReadyRead(120'000)) {
    }
    return QRegularExpression("is on (\\S+);").match(process.readLine()).captured(1);
}

QString textOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Returns the first block of code in a language from a Markdown page, from `heading` on.
QString codeIn(const QString& page, const QString& heading, const QString& language)
{
    return page.section(heading, 1).section("```" + language + '\n', 1, 1).section("```", 0, 0);
}

/// Makes a program of a fragment whose first line is its #include. `before` declares what the fragment takes from the
/// game. The program publishes on a free port, so that tests can run side by side.
QByteArray programAround(const QString& fragment, const QString& before, const QString& after,
                         const QString& atExit = {})
{
    const QString body = fragment.section('\n', 1).replace("7452", anyPort);
    return QString("%1\n#include <stdio.h>\nint main(void)\n{\n%2\n%3\n%4\nfflush(stdout);\ngetchar();\n%5\n}\n")
        .arg(fragment.section('\n', 0, 0), before, body, after, atExit)
        .toUtf8();
}

/// Returns the frames that the publisher still has of its current run, which must have ended.
std::vector<Frame> fetch(const GamePublisher& game)
{
    Subscriber subscriber(game.address());
    std::vector<Frame> frames;
    for (const QDeadlineTimer deadline(60s); subscriber.state() != LinkState::Ended && !deadline.hasExpired();) {
        Subscriber::waitForAny(std::array{&subscriber}, 20ms);
        for (Delivery& delivery : subscriber.receive()) {
            if (auto* frame = std::get_if<Frame>(&delivery))
                frames.push_back(std::move(*frame));
        }
    }
    return frames;
}

} // namespace

class InstallTest : public QObject {
    Q_OBJECT

    QString installed(const QString& name) const { return m_folder.path("any prefix/" + name); }
    Outcome program(const QStringList& arguments) const { return execute(installed("bin/walkerscope"), arguments); }

    QStringList commands() const
    {
        const QString list = QString(program({"--help"}).out).section("Commands:\n", 1).section("\n\n", 0, 0);
        QStringList names;
        for (const QString& line : list.split('\n'))
            names << line.trimmed().section(' ', 0, 0);
        return names;
    }

    /// Returns the completions that bash offers with the cursor at the end of the words.
    QStringList completions(const QStringList& words) const
    {
        const QString script = R"(source "$0"; cd "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _walkerscope "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf '%s\n' "${COMPREPLY[@]}")";
        const QStringList start{"-c", script, installed("share/bash-completion/completions/walkerscope"),
                                installed("share/mime"), installed("bin/walkerscope")};
        return QString(execute("bash", start + words).out).split('\n', Qt::SkipEmptyParts);
    }

    Outcome buildAgainstInstalled(const QString& source, const QString& build) const
    {
        const Outcome configured = execute(
            CMAKE_PROGRAM, {"-S", source, "-B", build, "-GNinja", "-DCMAKE_PREFIX_PATH=" + installed(""),
                            QString("-DCMAKE_CXX_COMPILER=") + CXX_PROGRAM, QString("-DCMAKE_C_FLAGS=") + CXX_FLAGS,
                            QString("-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror ") + CXX_FLAGS});
        return configured.status == 0 ? execute(CMAKE_PROGRAM, {"--build", build}) : configured;
    }

    /// Starts a program that was built in the folder, and records its run to a file of the same name there.
    Outcome record(const TestFolder& folder, const QString& name) const
    {
        QProcess game;
        game.setWorkingDirectory(folder.path(""));
        const QString address = startExample(game, folder.path("build/" + name), {});
        const Outcome recorded = program({"record", address, "-o", folder.path(name + ".wrec")});
        game.closeWriteChannel();
        const Outcome ended = finish(game);
        return recorded.status == 0 ? ended : recorded;
    }

    TestFolder m_folder;

private slots:
    void initTestCase()
    {
        // Moved after installing, since a prefix must not depend on where it is.
        VERIFY_SUCCESS(
            execute(CMAKE_PROGRAM, {"--install", WALKERSCOPE_BINARY_DIR, "--prefix", m_folder.path("first")}));
        QVERIFY(QDir().rename(m_folder.path("first"), m_folder.path("any prefix")));
    }

    void theBallGameBuildsInCAndItsBugIsFoundAndProvenFixed()
    {
        const QString build = m_folder.path("ball");
        VERIFY_SUCCESS(buildAgainstInstalled(installed("share/walkerscope/examples/ball-game"), build));
        VERIFY_SUCCESS(recordBallGame(m_folder, "ball.wrec", {}, build + "/ball-game"));
        const QJsonArray findings = m_folder.run({"check", "ball.wrec", "--json"}).json()["findings"].toArray();
        QCOMPARE(findings.size(), 1);
        const QJsonObject finding = findings[0].toObject();
        QCOMPARE(
            QStringList({finding["check"].toString(), finding["machine"].toString(), finding["entity"].toString()}),
            QStringList({"body-drift", "c2", "ball"}));
        QVERIFY(finding["walker"].isNull());

        VERIFY_SUCCESS(m_folder.run({"bundle", "ball.wrec", "--finding", "1", "-o", "ball.zip"}));
        VERIFY_SUCCESS(m_folder.run({"verify", "ball.zip"}));
        VERIFY_SUCCESS(recordBallGame(m_folder, "fixed.wrec", {"--fixed"}, build + "/ball-game"));
        VERIFY_SUCCESS(m_folder.run({"check", "fixed.wrec", "--require", "desync,body-drift"}));
        VERIFY_SUCCESS(m_folder.run({"verify", "ball.zip", "--fixed", "--against", "fixed.wrec"}));
        QCOMPARE(m_folder.run({"verify", "ball.zip", "--fixed", "--against", "ball.wrec"}).status, 1);
    }

    void desyncCatchesTheExamplesClient()
    {
        const QString build = m_folder.path("example");
        VERIFY_SUCCESS(buildAgainstInstalled(installed("share/walkerscope/examples/cpp"), build));
        const QByteArray linked = execute("ldd", {build + "/tiny-game"}).out;
        QVERIFY2(linked.contains("any prefix") && !linked.contains("libQt") && !linked.contains("Bullet"), linked);
        // The types have changed since 0.2, so a game that was built then must not load this library.
        QVERIFY2(!linked.contains(".so.0.1 ") && !linked.contains(".so.0.2 "), linked);

        QProcess server;
        QProcess client;
        const QString recording = m_folder.path("game.wrec");
        VERIFY_SUCCESS(program({"record", startExample(server, build + "/tiny-game", {"server", anyPort}),
                                startExample(client, build + "/tiny-game", {"c1", anyPort}), "-o", recording}));
        for (QProcess* process : {&server, &client}) {
            process->closeWriteChannel();
            QCOMPARE(finish(*process).status, 0);
        }
        QCOMPARE(program({"export", recording}).rows().size(), 2 * 601);
        const QJsonArray findings = program({"check", recording, "--json"}).json()["findings"].toArray();
        QCOMPARE(findings.size(), 1);
        QCOMPARE(findings[0]["check"], "desync");
        QCOMPARE(findings[0]["machine"], "c1");
        QVERIFY(findings[0]["message"].toString().contains("ammo"));
    }

    void theProgramsInTheDocsBuildAndPublish_data()
    {
        QTest::addColumn<QString>("page");
        QTest::addColumn<QString>("heading");
        QTest::newRow("today") << textOf(installed("share/doc/walkerscope/docs/your-game.md")) << "## From C++";
        QTest::newRow("version 0.2") << textOf(WALKERSCOPE_SOURCE_DIR "/tests/protocol/sdk/cases/version-0.2.md")
                                     << "# The programs";
    }

    void theProgramsInTheDocsBuildAndPublish()
    {
        QFETCH(QString, page);
        QFETCH(QString, heading);
        const TestFolder folder;
        folder.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.25)\nproject(Game C CXX)\n"
                                       "add_executable(my-game game.cpp)\nadd_executable(c-game game.c)\n" +
                                           codeIn(page, heading, "cmake").toUtf8() +
                                           "target_link_libraries(c-game PRIVATE Walkerscope::c)\n");
        const QString gameState = "const float x = 1, y = 2, z = 3; const int tick = 5;";
        folder.write("game.cpp",
                     programAround(codeIn(page, heading, "cpp"),
                                   gameState + "const int ammo = 40; const bool reloaded = true;"
                                               "const walkerscope::Vec3 muzzle{0, 1, 0}, target{0, 1, 9};"
                                               "const struct { walkerscope::Vec3 position; } missile{{4, 5, 6}};",
                                   R"(scope.end(); printf("c1 is on %s;\n", scope.address().c_str());)"));
        folder.write("game.c", programAround(codeIn(page, heading, "c"), gameState,
                                             R"(wks_end(scope); printf("c1 is on %s;\n", wks_address(scope));)",
                                             "wks_close(scope);"));
        folder.write("profile.toml", "name = 'Ball'");
        VERIFY_SUCCESS(buildAgainstInstalled(folder.path(""), folder.path("build")));

        VERIFY_SUCCESS(record(folder, "my-game"));
        const QList<QJsonObject> rows = folder.run({"export", "my-game.wrec"}).rows();
        QCOMPARE(rows.size(), 2);
        QCOMPARE(rows[0]["entity"], "atlas");
        QCOMPARE(rows[0]["body.position.z"], 3);
        QCOMPARE(rows[0]["ammo"], 40);
        QCOMPARE(rows[1]["entityKind"], "missile");
        QCOMPARE(rows[1]["body.position.x"], 4);
        QCOMPARE(folder.run({"export", "my-game.wrec", "--events"}).rows().last()["rounds"].toInt(), 100);
        QCONTAINS(folder.run({"export", "my-game.wrec", "--shapes"}).out, R"("aim")");

        VERIFY_SUCCESS(record(folder, "c-game"));
        const QJsonObject ball = folder.run({"export", "c-game.wrec"}).json();
        QCOMPARE(ball["entity"], "ball");
        QCOMPARE(ball["tick"], 5);
        QCOMPARE(ball["body.position.y"], 2);
        QCOMPARE(folder.run({"info", "c-game.wrec", "--json"}).json()["title"].toString(), "Ball");
    }

    void onlyTheDocumentedHeadersAreInstalledAndEachCompilesAlone()
    {
        QStringList documented;
        const QString page = textOf(installed("share/doc/walkerscope/docs/library.md"));
        for (const auto& match : QRegularExpression(R"(\n\| `(\w+\.h)` \|)").globalMatch(page))
            documented << match.captured(1);
        documented.sort();
        QCOMPARE(QDir(installed("include/walkerscope")).entryList(QDir::AllEntries | QDir::NoDotAndDotDot, QDir::Name),
                 documented);
        QVERIFY(documented.contains("GamePublisher.h"));
        for (const QString& header : documented) {
            m_folder.write("alone.cpp", "#include <walkerscope/" + header.toUtf8() + ">\n");
            VERIFY_SUCCESS(execute(CXX_PROGRAM, {"-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-I",
                                                 installed("include"), m_folder.path("alone.cpp")}));
        }
    }

    void everyInstalledNameIsDocumented()
    {
        const QString page = textOf(installed("share/doc/walkerscope/docs/library.md"));
        // A declaration at the start of a line: a type, or else a constant or function.
        const QRegularExpression declaration(
            R"(^(?:(?:class|struct|enum class|using) (\w+)|(?:[a-zA-Z][\w:<>*]* )+(\w+)(?:[({]| =)))",
            QRegularExpression::MultilineOption);
        QStringList names;
        for (const QFileInfo& header : QDir(installed("include/walkerscope")).entryInfoList(QDir::Files)) {
            // The fields have a page of their own.
            const QString text = textOf(header.filePath()).section("namespace fields", 0, 0);
            for (const auto& match : declaration.globalMatch(text))
                names << match.captured(match.lastCapturedIndex());
        }
        for (const char* name : {"GamePublisher", "Tick", "noEntity", "axisX", "toText", "wks_open"})
            QVERIFY2(names.contains(name), name);
        names.removeIf([&page](const QString& name) { return page.contains('`' + name + '`'); });
        QCOMPARE(names, QStringList());
    }

    void theChangelogIsInstalledWithTheDocs()
    {
        QCONTAINS(textOf(installed("share/doc/walkerscope/CHANGELOG.md")), "# Changelog");
    }

    void aCopyOfWatchedValuesIsIndependent()
    {
        Watched original;
        original.watch("ammo", 40);
        original.watch("heat", 1.5);
        Watched copy = original;
        copy.watch("heat", 2.5);
        QCOMPARE(original.watches(), Values().add("ammo", 40).add("heat", 1.5));
        QCOMPARE(copy.watches(), Values().add("ammo", 40).add("heat", 2.5));
        original = copy;
        original.watch("ammo", 39);
        QCOMPARE(original.watches(), Values().add("ammo", 39).add("heat", 2.5));
    }

    void aGameThatAsksForAnEarlierVersionFindsThisOne()
    {
        m_folder.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.25)\nproject(Game NONE)\nfind_package(Walkerscope ${WANTED} REQUIRED)\n");
        for (const QString wanted : {"0.1", "0.2", "99"}) {
            const Outcome outcome =
                execute(CMAKE_PROGRAM, {"-S", m_folder.path(""), "-B", m_folder.path("wants " + wanted), "-GNinja",
                                        "-DCMAKE_PREFIX_PATH=" + installed(""), "-DWANTED=" + wanted});
            QVERIFY2((outcome.status == 0) == (wanted != "99"), qPrintable(wanted + outcome.err));
        }
    }

    void aGameGoesOnPastAStuckSubscriber()
    {
        GamePublisher game({.address = anyPort.toStdString(), .backlogBytes = 100'000});
        game.publish(0);
        Subscriber stuck(game.address());
        QVERIFY(QTest::qWaitFor([&] { return !stuck.receive().empty(); }, 60'000));
        for (Tick tick = 1; tick <= 20'000; ++tick) {
            game.walker(1, "atlas").watch("tick", tick);
            game.publish(tick);
        }
        game.end();
        const auto frames = fetch(game);
        QCOMPARE_LT(frames.size(), 1000);
        QCOMPARE(frames.back().entities[0].state.watches(), Values().add("tick", 20'000));
    }

    void aGameFasterThanItsTicksLosesNoEvent()
    {
        GamePublisher game({.machine = "c1", .address = anyPort.toStdString()});
        game.publish(500);
        game.walker(1, "atlas").watch("aim", Vec3{1, 2, 3});
        game.publish(10);
        const EventId pressed = game.event("pressed", 1);
        game.publish(10);
        game.publish(11);
        game.event("fired", 1, {}, pressed);
        game.remove(1);
        game.end();

        const auto frames = fetch(game);
        QCOMPARE(frames.size(), 3);
        QCOMPARE(frames[0].events.at(0).kind, "stream.in");
        QCOMPARE(frames[1].events.at(0).id, pressed);
        QCOMPARE(frames[1].entities.at(0).state.watches().number("aim.z"), 3);
        QCOMPARE(frames[2].events.at(0).cause, pressed);
        QVERIFY(frames[2].entities.empty());
        QVERIFY_THROWS_EXCEPTION(Error, game.walker(0, "nobody"));
        QVERIFY_THROWS_EXCEPTION(Error, game.publish(-1));
    }

    void thePythonPublisherIsRecorded()
    {
        const QString python = findPython();
        if (execute(python, {"-c", "import capnp, zmq"}).status != 0)
            SKIP_UNLESS_IN_CI(
                "needs pycapnp and pyzmq; run ./dev test with micromamba installed, or set WALKERSCOPE_PYTHON");
        QProcess publisher;
        const QString address = startExample(publisher, python,
                                             {installed("share/walkerscope/examples/python/publisher.py"),
                                              installed("share/walkerscope/schema"), anyPort});
        const QString recording = m_folder.path("python.wrec");
        VERIFY_SUCCESS(program({"record", address, "-o", recording}));
        publisher.terminate();
        finish(publisher);

        const auto rows = program({"export", recording}).rows();
        QCOMPARE(rows.size(), 301);
        QCOMPARE(rows[0], QJsonObject({{"tick", 0},
                                       {"machine", "server"},
                                       {"walker", "atlas"},
                                       {"body.position.x", 0},
                                       {"body.position.y", 0},
                                       {"body.position.z", 20},
                                       {"body.yaw", 90},
                                       {"seconds", 0}}));
        QCOMPARE(rows[300]["seconds"], 5);
        const QJsonObject horn = program({"export", recording, "--events"}).json();
        QCOMPARE(horn["tick"], 90);
        QCOMPARE(horn["note"], "low");
    }

    void theBuildsNameCoversAllThatChangesFrames()
    {
        QFile listing(WALKERSCOPE_BINARY_DIR "/generated/app/BuildName.txt");
        QVERIFY(listing.open(QIODevice::ReadOnly));
        const QByteArray ingredients = listing.readAll();
        for (const char* part :
             {"\nMover.cpp ", "\nTerrain.cpp ", "\nGeometry.h ", "\nstate.capnp ", "\ncatalogue.toml ", "\nBullet 3",
              "BulletDynamics", "LinearMath", "-ffp-contract=off", " -O"})
            QVERIFY2(ingredients.contains(part), part);
        QVERIFY(!ingredients.contains(WALKERSCOPE_SOURCE_DIR));
        QCONTAINS(program({"--version"}).out,
                  '+' + QCryptographicHash::hash(ingredients, QCryptographicHash::Sha1).toHex().left(10));
    }

    void theManualAndTheCompletionHaveEveryCommandAndOption()
    {
        const Outcome manual = execute(
            "groff", {"-man", "-ww", "-Tascii", "-P-cbou", "-rLL=300n", installed("share/man/man1/walkerscope.1")});
        QCOMPARE(manual.err, "");
        QVERIFY(commands().contains("import"));
        const QStringList offered = completions({""});
        for (const QString& command : commands()) {
            QVERIFY2(offered.contains(command), qPrintable(command));
            const QString section = QString(manual.out)
                                        .section("\n   " + command + '\n', 1)
                                        .section(QRegularExpression("\n {0,3}\\S"), 0, 0);
            QVERIFY2(section.contains("walkerscope " + command), qPrintable(command));
            const QStringList options = completions({command, "--"});
            const QString help = program({command, "--help"}).out;
            for (const auto& match : QRegularExpression("\n  (?:-[^h],)?(--[\\w-]+)").globalMatch(help))
                QVERIFY2(section.contains(match.captured(1)) && options.contains(match.captured(1)),
                         qPrintable(command + match.captured()));
        }
        QCOMPARE(completions({"export", "--format", ""}), QStringList({"jsonl", "csv"}));
        QCOMPARE(completions({"run", "tou"}), QStringList{"tour"});
        QCOMPARE(completions({"info", "--json", "pack"}), QStringList{"packages"});
    }

    void theDesktopKnowsRecordings()
    {
        const Outcome entry = execute("desktop-file-validate", {installed("share/applications/walkerscope.desktop")});
        QCOMPARE(entry.status, 0);
        QCOMPARE(entry.out, "");
        VERIFY_SUCCESS(execute("update-mime-database", {installed("share/mime")}));
        VERIFY_SUCCESS(program({"run", "double-tap", "-o", m_folder.path("unnamed")}));
        qputenv("XDG_DATA_HOME", installed("share").toUtf8());
        const QMimeType type = QMimeDatabase().mimeTypeForData(m_folder.read("unnamed"));
        QCOMPARE(type.globPatterns(), QStringList{"*.wrec"});
        QVERIFY(m_folder.read("any prefix/share/applications/walkerscope.desktop").contains(type.name().toUtf8()));
        QVERIFY(QFile::exists(installed("share/icons/hicolor/scalable/apps/" + type.iconName() + ".svg")));
    }

    void thePackageNamesWhatItLinksAndLoads()
    {
        if (execute("dpkg-shlibdeps", {"--version"}).status != 0)
            SKIP_UNLESS_IN_CI("needs Debian's dpkg-dev");
        const Outcome built =
            execute(WALKERSCOPE_SOURCE_DIR "/packaging/build-deb", {WALKERSCOPE_BINARY_DIR, m_folder.path("")});
        VERIFY_SUCCESS(built);
        const QString package = built.out.trimmed();
        const QByteArray depends = execute("dpkg-deb", {"--field", package, "Depends"}).out;
        for (const char* name : {"libzmq5", "libcapnp", "libbullet", "qt6-wayland", "libgl1-mesa-dri", "fonts-inter"})
            QVERIFY2(depends.contains(name), name);
        VERIFY_SUCCESS(execute("dpkg-deb", {"--extract", package, m_folder.path("root")}));
        QCOMPARE(execute(m_folder.path("root/usr/bin/walkerscope"), {"--version"}).out, program({"--version"}).out);
    }
};

WALKERSCOPE_TEST(InstallTest)

} // namespace walkerscope::test::installTest

#include "InstallTest.moc"
