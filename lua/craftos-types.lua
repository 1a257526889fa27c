---@meta
-- What CraftOS adds to `os`, for the type checker. No turtle gets this file.

---@class oslib
---@field epoch fun(clock: "utc"): integer
---@field getComputerID fun(): integer
---@field getComputerLabel fun(): string?
---@field pullEvent fun(name: string?): string, ...
---@field queueEvent fun(name: string, ...)
