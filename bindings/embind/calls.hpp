#pragma once

// Every function that JavaScript can call, under its name there. `exports.cpp` binds these lists, and
// `scripts/core-types.ts` writes their TypeScript types.

#include "analysis/diagnosis/diagnose.hpp"
#include "analysis/inspection/curve.hpp"
#include "analysis/inspection/glimpse.hpp"
#include "analysis/inspection/hidden_space.hpp"
#include "analysis/inspection/importance.hpp"
#include "analysis/inspection/landscape.hpp"
#include "analysis/inspection/look.hpp"
#include "analysis/inspection/outcomes.hpp"
#include "analysis/inspection/rates.hpp"
#include "analysis/inspection/walkthrough.hpp"
#include "analysis/inspection/wall.hpp"
#include "analysis/lesson/lesson.hpp"
#include "analysis/trend.hpp"
#include "api/catalog.hpp"
#include "api/challenge.hpp"
#include "api/comparison.hpp"
#include "api/export/model.hpp"
#include "api/formulas.hpp"
#include "api/functions.hpp"
#include "api/playground/link.hpp"
#include "api/run.hpp"
#include "api/tables.hpp"
#include "api/trials.hpp"

namespace mlp::bindings {

template <auto Function>
struct Call {};

/// The bytes of memory that are allocated.
double allocated_bytes();

struct CoreCalls {
  Call<api::create_run> create_run;
  Call<api::create_comparison> create_comparison;
  Call<api::create_trials> create_trials;
  Call<allocated_bytes> heap_in_use;
  Call<api::catalog> catalog;
  Call<api::complete> complete;
  Call<api::hold_table> hold_table;
  Call<api::release_table> release_table;
  Call<api::revise> revise;
  Call<api::hold> hold;
  Call<api::suggest_experiment> suggest_experiment;
  Call<api::change_data> change_data;
  Call<api::hand_out> hand_out;
  Call<api::controls> controls;
  Call<api::suggest_goal> suggest_goal;
  Call<api::digit_pieces> digit_pieces;
  Call<api::preview> preview;
  Call<api::tabulate> tabulate;
  Call<draw_curve> curve;
  Call<api::typeset> typeset;
  Call<api::spell> spell;
  Call<mlp::vary> vary;
  Call<mlp::open_lesson> open_lesson;
  Call<api::open_challenge> open_challenge;
  Call<api::first_rules> first_rules;
  Call<api::graded_part> graded_part;
  Call<api::run_answer> run_answer;
  Call<api::grade> grade;
  Call<mlp::describe_model> describe_model;
  Call<mlp::describe_model_with_rows> describe_model_with_rows;
  Call<mlp::describe_model_with_precision> describe_model_with_precision;
  Call<playground::is_link> is_playground_link;
  Call<playground::read_link> read_playground_link;
  Call<api::check_table_size> check_table_size;
  Call<api::read_table> read_table;
  Call<api::table_for> table_for;
  Call<api::earlier_rows> earlier_rows;
  Call<api::read_rows> read_rows;
  Call<api::read_row_cells> read_row_cells;
};

struct RunCalls {
  Call<api::target> target;
  Call<api::metrics> metrics;
  Call<api::history> history;
  Call<api::best> best;
  Call<learning_rates> rates;
  Call<api::predict> predict;
  Call<api::save> save;
  Call<api::experiment> experiment;
  Call<api::settings> settings;
  Call<api::update> update;
  Call<api::edit> edit;
  Call<api::remember> remember;
  Call<api::approach> approach;
  Call<api::branch> branch;
  Call<api::plane> plane;
  Call<api::layers> layers;
  Call<describe_trend> trend;
  Call<draw_picture> picture;
  Call<describe_outcomes> outcomes;
  Call<permutation_importance> importance;
  Call<mlp::diagnose> diagnose;
  Call<mlp::inquire> inquire;
  Call<inspect_unit> unit;
  Call<mlp::trace> trace;
  Call<mlp::explain_step> explain_step;
  Call<mlp::hidden_space> hidden_space;
  Call<draw_landscape> landscape;
  Call<look_at> look;
  Call<draw_wall> wall;
  Call<mlp::look_inside_epoch> look_inside_epoch;
  Call<mlp::glimpse> glimpse;
};

struct ComparisonCalls {
  Call<api::begin_run> begin;
  Call<api::record_run> record;
  Call<api::add_run> add;
  Call<api::summary> summary;
  Call<api::experiment_of_run> experiment;
};

struct TrialsCalls {
  Call<api::findings_of_trials> findings;
};

// These are called in a loop, so they take and return plain numbers, with no JSON between.

struct RunLoop {
  Call<api::advance> advance;
  Call<api::measure> measure;
  Call<api::epoch> epoch;
  Call<mlp::position> position;
  Call<api::next_whole_epoch> next_whole_epoch;
};

struct ComparisonLoop {
  Call<api::count_runs> runs;
  Call<api::advance_run> advance;
};

struct TrialsLoop {
  Call<api::advance_trials> advance;
  Call<api::progress_of_trials> progress;
};

}  // namespace mlp::bindings
