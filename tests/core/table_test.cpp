#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdlib>

#include "base/random.hpp"
#include "data/table/number.hpp"
#include "data/table/trained.hpp"
#include "data/table/words.hpp"
#include "table_file.hpp"

using namespace mlp;
using namespace mlp::table;
using Catch::Matchers::ContainsSubstring;

namespace {

using Numbers = std::vector<double>;
using Words = std::vector<std::string>;

constexpr std::string_view kPets =
    "mass;coat;species\n3,5;short;cat\n21;long;dog\n4,2;Long;cat\n?;short;dog\n30;long;dog";

Encoded read(std::string_view text, const Choices& choices = {}, const Schema* trained = nullptr) {
  const File file(text, ';');
  const Sheet sheet = file.sheet();
  Contents contents = read_contents(sheet, {});
  return trained != nullptr ? encode_for(*trained, contents, choices) : encode(contents, choices);
}

Table rows_for(const Schema& schema, std::string_view text) { return read_rows(schema, File(text, ';').sheet(), {}); }

}  // namespace

TEST_CASE("numbers are read as spreadsheets show them") {
  CHECK(parse_number("1,234.5", '.') == 1234.5);
  CHECK(parse_number("1.234,5 €", ',') == 1234.5);
  CHECK(parse_number("($5)") == -5);
  CHECK(parse_number("2.5E−1") == 0.25);
  CHECK(parse_number("1e999") == HUGE_VAL);
  for (const char* word : {"", "-", ".", "()", "1e", "1,23,4", "1O", "1e99999"}) CHECK_FALSE(parse_number(word));
}

TEST_CASE("a decimal of up to 17 digits is rounded as strtod rounds it") {
  Random random(1, Stream::data);
  for (int trial = 0; trial < 5000; ++trial) {
    const auto digits = static_cast<std::int64_t>(std::pow(10, random.between(0, 17)));
    const std::string cell = std::to_string(digits) + "e" + std::to_string(static_cast<int>(random.between(-60, 30)));
    CAPTURE(cell);
    REQUIRE(parse_number(cell) == std::strtod(cell.c_str(), nullptr));
  }
}

TEST_CASE("labels fold in three alphabets, and broken UTF-8 is safe") {
  CHECK(folded("ÉtÉ ŁÓDŹ ΣΟΦΟΣ ЁЖ.") == "été łódź σοφοσ ёж");
  CHECK(folded("A\xC3") == "a\xC3");
  CHECK(in_quotes(std::string(50, '\x80')) == "\"…\"");
}

TEST_CASE("text becomes sorted one-hot inputs, and a row with a gap is dropped") {
  const auto [schema, examples, rows] = read(kPets);
  CHECK(schema.input_names() == Words{"mass", "coat"});
  CHECK(schema.inputs[1].categories == Words{"long", "short"});
  CHECK(schema.target.categories == Words{"cat", "dog"});
  CHECK((examples.inputs == Table{{3.5, 0, 1}, {21, 1, 0}, {4.2, 1, 0}, {30, 1, 0}}));
  CHECK(examples.targets == Numbers{0, 1, 0, 1});
  CHECK(rows.dropped_lines == std::vector<Size>{5});
}

TEST_CASE("no two classes have the same name") {
  const Encoded noisy = read("x;y\n1.5;0.3\n2.5;0.30000000000000004\n3.5;0.7", {.classify = true});
  CHECK(noisy.schema.target.categories == Words{"0.3", "0.7"});
  CHECK(noisy.examples.targets == Numbers{0, 0, 1});
  CHECK(read("x;y\n1.5;1000000000000001\n2.5;1000000000000002").schema.target.categories ==
        Words{"1000000000000001", "1000000000000002"});
}

TEST_CASE("titles, units and totals are skipped, and noted") {
  const File file("Pets\n\nmass;age;y\nkg;years;-\n1.5;2;0\n2.5;7;1\n3.5;4;0\nTotal;13;1", ';');
  const Sheet sheet = file.sheet();
  CHECK(notes_on(read_contents(sheet, {}), {}) ==
        Words{"Numbers have decimal points.", "Line 3 is the header.", "Skipped as not data: lines 1, 4 and 8."});
}

TEST_CASE("choices set the target and the roles") {
  const Encoded encoded = read(kPets, {.target = 0, .roles = {{1, {Role::ignored}}}});
  CHECK(encoded.schema.input_names() == Words{"species"});
  CHECK(encoded.examples.targets == Numbers{3.5, 21, 4.2, 30});
}

TEST_CASE("a file for a trained network is matched by name, or else by position") {
  const Schema schema = read(kPets).schema;
  CHECK((rows_for(schema, "coat;mass\nSHORT;7\nlong;8") == Table{{7, 0, 1}, {8, 1, 0}}));
  CHECK((rows_for(schema, "7;short;dog") == Table{{7, 0, 1}}));
  CHECK(read("species;coat;mass\ndog;long;9\ndog;long;8", {}, &schema).examples.targets == Numbers{1, 1});
  CHECK_THROWS_WITH(rows_for(schema, "7;curly"), ContainsSubstring("\"curly\" is new to the model"));
  CHECK_THROWS_WITH(read(kPets, {.target = 0}, &schema), "target: the model was trained to predict \"species\"");
}

TEST_CASE("a table that cannot be used is refused with its cause") {
  CHECK_THROWS_WITH(read(""), "the file is empty");
  CHECK_THROWS_WITH(read("a;y\n1;p\n2;q\n3;p;4"), ContainsSubstring("line 4 has 3 cells"));
  CHECK_THROWS_WITH(read("a;y\n1.5;p\n1e39;q"), ContainsSubstring("line 3, column \"a\": \"1e39\" is too large"));
  CHECK_THROWS_WITH(read("a;y\n1.234;p\n2.345;q"), ContainsSubstring("a decimal mark or a thousands separator"));
  CHECK_THROWS_WITH(check_size(1e9, 0, 0), ContainsSubstring("50 MB"));
}
