-- Where the turtle is and which way it faces: counted, and corrected by GPS where there is one.

---@alias opencc.Point { x: integer, y: integer, z: integer }

---@class opencc.Pose
---@field at opencc.Point
---@field start opencc.Point
---@field heading integer Quarter turns clockwise from north.
---@field gps true? The points are the world's. Otherwise the start is 0,0,0, facing north.
---@field guessed true? GPS has yet to see a horizontal move, so the heading is a guess.
---@field uncertain true? A move or a turn may have gone uncounted.

local HEADINGS = {
  [0] = { name = "north", x = 0, z = -1 }, { name = "east", x = 1, z = 0 },
  { name = "south", x = 0, z = 1 }, { name = "west", x = -1, z = 0 },
};
local MOVES = {
  forward = { ahead = 1, y = 0 }, back = { ahead = -1, y = 0 }, up = { ahead = 0, y = 1 }, down = { ahead = 0, y = -1 },
};
local TURNS = { turnLeft = -1, turnRight = 1 };

local position = {};

---@return opencc.Point?
local function locate()
  local x, y, z = gps.locate();
  -- Hosts that lie in one plane can give NaN.
  if x and math.abs(x + y + z) < math.huge then
    return { x = math.floor(x + 0.5), y = math.floor(y + 0.5), z = math.floor(z + 0.5) };
  end
  return nil;
end

---@return opencc.Pose
function position.start()
  return { at = { x = 0, y = 0, z = 0 }, start = { x = 0, y = 0, z = 0 }, heading = 0 };
end

---@param pose opencc.Pose
---@param action string
---@return opencc.Point? destination Nil unless the action is a move.
function position.after(pose, action)
  local move, heading, at = MOVES[action], HEADINGS[pose.heading], pose.at;
  return move and { x = at.x + heading.x * move.ahead, y = at.y + move.y, z = at.z + heading.z * move.ahead };
end

---@param pose opencc.Pose
---@param action string One that succeeded.
function position.count(pose, action)
  pose.at = position.after(pose, action) or pose.at;
  pose.heading = (pose.heading + (TURNS[action] or 0)) % 4;
  if position.revealsHeading(pose, action) then
    pose.uncertain = true;
  end
end

---@param pose opencc.Pose
---@param action string One that may or may not have happened.
function position.doubt(pose, action)
  if MOVES[action] or TURNS[action] then
    pose.uncertain, pose.guessed = true, pose.gps;
  end
end

---Asks GPS, which may take two seconds.
---@param pose opencc.Pose
---@return opencc.Point? fix
function position.correct(pose)
  local at = pose.at;
  -- Away from a counted start, nothing tells where in the world that start is, and the range depends on it.
  local fix = (pose.gps or (at.x == 0 and at.z == 0)) and locate() or nil;
  if not fix then
    return nil;
  elseif not pose.gps then
    pose.gps, pose.guessed, pose.start = true, true, { x = fix.x, y = fix.y - at.y, z = fix.z };
  elseif fix.x ~= at.x or fix.z ~= at.z then
    pose.guessed = true;
  end
  pose.at, pose.uncertain = fix, nil;
  return fix;
end

---@param pose opencc.Pose
---@param action string
---@return boolean reveals Whether fixes before and after this action would tell a heading that is not known.
function position.revealsHeading(pose, action)
  return pose.guessed == true and MOVES[action] ~= nil and MOVES[action].ahead ~= 0;
end

---@param pose opencc.Pose
---@param action string The horizontal move that was just made.
---@param before opencc.Point The fix before it.
function position.learnHeading(pose, action, before)
  local fix, ahead = position.correct(pose), MOVES[action].ahead;
  if not fix then
    return;
  end
  for index, heading in pairs(HEADINGS) do
    if fix.x - before.x == heading.x * ahead and fix.z - before.z == heading.z * ahead then
      pose.heading, pose.guessed = index, nil;
    end
  end
end

---@param pose opencc.Pose
---@return string
function position.facing(pose)
  return pose.guessed and "unknown" or HEADINGS[pose.heading].name;
end

return position;
