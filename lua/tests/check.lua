-- Collects tests, runs them, and compares values.

local check = {};
local tests = {};

local function describe(value)
  if type(value) == "string" then
    return (("%q"):format(value):gsub("[\128-\255]", function(byte) return "\\" .. byte:byte(); end));
  elseif type(value) ~= "table" then
    return tostring(value);
  end
  local entries = {};
  for key, member in pairs(value) do
    table.insert(entries, describe(key) .. "=" .. describe(member));
  end
  table.sort(entries);
  return "{" .. table.concat(entries, ", ") .. "}";
end

function check.test(name, body)
  table.insert(tests, { name = name, body = body });
end

-- Compares tables by content.
function check.equal(actual, expected)
  if describe(actual) ~= describe(expected) then
    error(("expected %s\n  but got %s"):format(describe(expected), describe(actual)), 2);
  end
end

function check.contains(text, part)
  if not text:find(part, 1, true) then
    error(("expected %s\n  within %s"):format(describe(part), describe(text)), 2);
  end
end

function check.throws(part, action, ...)
  local ok, problem = pcall(action, ...);
  if ok or not problem:find(part, 1, true) then
    error(("expected an error with %s\n  but got %s"):format(describe(part), ok and "none" or describe(problem)), 2);
  end
end

-- Returns whether every test passed.
function check.runAll()
  local failed = 0;
  for _, test in ipairs(tests) do
    local ok, problem = pcall(test.body);
    if not ok then
      failed = failed + 1;
      print(("FAILED: %s\n  %s"):format(test.name, tostring(problem)));
    end
  end
  print(("%d passed, %d failed"):format(#tests - failed, failed));
  return failed == 0;
end

return check;
