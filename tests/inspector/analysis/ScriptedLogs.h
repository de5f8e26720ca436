#pragma once

// Logs of half a minute, written by functions of the time, and what `check` says of them.

#include "tests/recordings/import/LogCase.h"

#include <cmath>

namespace walkerscope::test::scriptedLogs {

using Script = std::function<QString(int)>;

/// Lists the findings, or else the notes of one check, as "check machine entity field".
inline QStringList listed(const QJsonObject& verdict, const QString& noteCheck = {})
{
    QStringList lines;
    for (const QJsonValue each : verdict[noteCheck.isEmpty() ? "findings" : "notes"].toArray()) {
        if (noteCheck.isEmpty() || each["check"] == noteCheck)
            lines << QStringList{each["check"].toString(), each["machine"].toString(), each["entity"].toString(),
                                 each["check"] == "desync" ? each["fields"][0].toString() : ""}
                         .join(' ')
                         .trimmed();
    }
    return lines;
}

inline QJsonObject verdictOf(const LogCase& game)
{
    game.import({"--force"});
    return game.json({"check", "x.wrec"});
}

inline QString messageOf(const QJsonObject& verdict, const char* list = "findings")
{
    return verdict[list][0]["message"].toString();
}

/// A machine that logs each script ten times a second for 30 s. A script may return nothing.
inline QString logOf(const QString& machine, const std::vector<Script>& scripts, int from = 0)
{
    QString log;
    for (int time = from; time <= 30'000; time += 100) {
        for (const Script& script : scripts) {
            if (const QString pairs = script(time); !pairs.isEmpty())
                log += QString("@WK2 t=%1 m=%2 %3\n").arg(time).arg(machine, pairs);
        }
    }
    return log;
}

/// The script 100 ms late, and not advancing between the two times.
inline Script heldUp(const Script& script, int from = 0, int to = 0)
{
    return [=](int time) { return script(std::max((time > from && time < to ? from : time) - 100, 0)); };
}

inline Script counter(const QString& entity, int period, const QString& field = "ammo")
{
    return [=](int time) { return QString("w=%1 %2=%3").arg(entity, field).arg(time / period); };
}

inline Script door(int period)
{
    return [=](int time) { return QString("w=door open=%1").arg(time / period % 2 == 1 ? "true" : "false"); };
}

/// An entity that the machine has between the two times.
inline Script living(const QString& name, const QString& kind, int from, int to = 99'000, double x = 0)
{
    return [=](int time) {
        const QString head = QString("w=%1 kind=%2 ").arg(name, kind);
        if (time == from || time == to)
            return head + (time == from ? "ev=stream.in" : "ev=stream.out");
        return time > from && time < to ? head + QString("body.position=<%1, 0, 0>").arg(x) : QString();
    };
}

/// Walks a circle of 30 m radius at 6 m/s, and looks where it goes.
inline QString circling(int time, double height = 0, std::optional<double> yaw = {})
{
    const double angle = time / 5000.0;
    return QString("w=a body.position=<%1, %2, %3> body.yaw=%4")
        .arg(30 * std::sin(angle))
        .arg(height)
        .arg(30 * std::cos(angle))
        .arg(yaw.value_or(angle * 57.2958));
}

inline const Script circle = [](int time) { return circling(time); };
inline const QString valuesAreReplicated = "replicated = ['ammo', 'open']\n";

} // namespace walkerscope::test::scriptedLogs
