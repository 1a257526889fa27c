-- The `require` that the shell gives each program, with a cache of its own.

local disk = require("craftos.disk");

local function makeRequire(drive, environment, programFolder)
  local loaded, loading = {}, {};

  return function(name)
    if loaded[name] then
      return loaded[name];
    elseif loading[name] then
      error("loop or previous error loading module '" .. name .. "'", 0);
    end
    -- Every dot becomes a slash, which is why a ".lua" suffix fails.
    local stem = name:gsub("%.", "/");
    for _, suffix in ipairs({ "", ".lua", "/init.lua" }) do
      local path = disk.combine(stem:find("^/") and "" or programFolder, stem .. suffix);
      if drive.read(path) then
        loading[name] = true;
        local result = assert(load(drive.read(path), "@/" .. path, "t", environment))(name, path);
        loaded[name], loading[name] = result == nil or result, nil;
        return loaded[name];
      end
    end
    error("module '" .. name .. "' not found", 2);
  end;
end

return { makeRequire = makeRequire };
