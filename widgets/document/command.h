// An undoable edit, made of steps that each swap a small value with one in the project.
// A swap is its own inverse, so undoing restores exactly what was there, unknown fields included.
#pragma once

#include "core/project/project.h"
#include "widgets/document/change.h"

#include <QString>

#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace nerve::ui {

// In `replace` and `splice`, `reach` finds the value in the project. It must go by indices and not by pointers,
// because other commands move the project's lists in memory.
struct Command {
    QString text; // as in "Undo <text>"
    Change change;
    // Successive commands with the same key become one, such as the keystrokes in one field.
    QString mergeKey;
    std::vector<std::function<void(Project&)>> steps;
    // With this, the steps work on that one of Document::files() as it is written, and not on the whole project.
    std::optional<std::size_t> file;

    // The steps then hold the old values.
    void applyTo(Project& project) {
        for (const auto& step : steps)
            step(project);
    }

    // What a copy of the command makes of the project.
    Project triedOn(Project project) const {
        Command(*this).applyTo(project);
        return project;
    }

    template <class Reach, class T>
    void replace(Reach reach, T value) {
        steps.emplace_back(
            [reach, held = std::move(value)](Project& project) mutable { std::swap(reach(project), held); });
    }

    template <class Reach, class T>
    void insert(Reach reach, std::size_t index, T value) {
        splice(reach, index, std::optional<T>(std::move(value)));
    }

    template <class Reach>
    void remove(Reach reach, std::size_t index) {
        using List = std::remove_reference_t<std::invoke_result_t<Reach, Project&>>;
        splice(reach, index, std::optional<typename List::value_type>());
    }

private:
    // Puts the held item into the list; when it holds none, takes one out.
    template <class Reach, class T>
    void splice(Reach reach, std::size_t index, std::optional<T> item) {
        steps.emplace_back([reach, index, held = std::move(item)](Project& project) mutable {
            auto& list = reach(project);
            const auto place = list.begin() + static_cast<std::ptrdiff_t>(index);
            if (held) {
                list.insert(place, std::move(*held));
                held.reset();
            } else {
                held = std::move(*place);
                list.erase(place);
            }
        });
    }
};

} // namespace nerve::ui
