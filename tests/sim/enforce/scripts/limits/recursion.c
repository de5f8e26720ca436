void Main() { Main(); } // stops: is the recursion endless?
