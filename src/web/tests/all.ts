import "./merge";
import "./boards";
import "./storage";
import "./help";
import "./shell";
import "./write";
import "./class";
import "./site";
