<mujoco model="wuji_right">
  <compiler angle="radian" />
  <worldbody>
    <body name="right_palm">
      <inertial pos="0.0522421 -0.0094079 -0.0010397" mass="0.16914" fullinertia="6.01817e-05 9.40479e-05 0.00014047 -8.40976e-06 2.97871e-06 -1.79398e-06" />
      <geom type="box" size="0.0088 0.02289 0.03219" pos="0.06136 -0.02091 -0.0017" quat="0.10504 -0.68017 -0.01296 0.72538" />
      <geom type="box" size="0.01267 0.01466 0.01834" pos="0.02485 -0.01204 -0.00041" quat="0.42163 -0.5265 0.47718 0.56332" />
      <geom type="capsule" size="0.00647" fromto="0.10034 0.02434 -0.00578 0.10101 -0.01049 -0.00081" />
      <geom type="capsule" size="0.01274" fromto="0.08105 0.01348 -0.00146 0.02217 0.00309 -0.00101" />
      <body name="right_finger1_link1" pos="0.0422814 0.0103542 -0.0113426" quat="0.3887967 -0.7073285 0.5484246 0.2185268">
        <joint name="right_finger1_joint1" axis="0 1 0" range="0.0475 1.6033" armature="0.0005" />
        <inertial pos="-0.0024628 -0.0012428 0.0077802" mass="0.0075" fullinertia="3.2001e-07 3.0001e-07 2.3001e-07 -2e-08 -1.8161e-23 4e-08" />
        <body name="right_finger1_link2" pos="-0.0047549 -0.0058191 0.014132" quat="0.7262525 0.2908509 -0.0855912 -0.6169581">
          <joint name="right_finger1_joint2" axis="0 1 0" range="-0.1387 0.9324" armature="0.0005" />
          <inertial pos="-0.0011628 1.22e-05 0.0156645" mass="0.0248" fullinertia="2.76001e-06 2.81001e-06 6.8001e-07 2e-08 1e-08 2e-08" />
          <geom type="capsule" size="0.00744" fromto="-0.00112 0.00015 0.03158 -0.00099 0.00015 0.00262" />
          <site name="right_thumb_knuckle" pos="0 0 0" size="0.002" />
          <body name="right_finger1_link3" pos="-0.0002667 0.0009915 0.0346656" quat="0.8157389 0.0150036 0.0212382 0.5778355">
            <joint name="right_finger1_joint3" axis="0 1 0" range="-0.4642 1.5623" armature="0.0002" />
            <inertial pos="-0.0011235 -1.58e-05 0.0130561" mass="0.0165" fullinertia="1.46001e-06 1.42001e-06 4.5001e-07 2.33562e-22 -2e-08 2.06498e-22" />
            <geom type="capsule" size="0.00739" fromto="-0.00082 0.00011 0.0266 -0.0011 -0.00011 0.00246" />
            <site name="right_thumb_bend" pos="0 0.0006429 0" size="0.002" />
            <body name="right_finger1_link4" pos="0 0.0002 0.0295" quat="1 0 0 0">
              <joint name="right_finger1_joint4" axis="0 1 0" range="-0.4699 1.5568" armature="0.0002" />
              <inertial pos="-0.0011955 -0.000195 0.0113782" mass="0.0206" fullinertia="2.5614e-06 2.60137e-06 7.80041e-07 5.08069e-12 1.40848e-07 -4.97972e-09" />
              <geom type="capsule" size="0.00749" fromto="-0.00119 -0.00017 0.0256 -0.00105 -0.00021 0.00278" />
              <site name="right_thumb_tip" pos="-0.00105 -0.0002 0.0313" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_finger2_link1" pos="0.1061304 0.0219672 -0.0047457" quat="0.6799463 -0.1360391 0.720418 -0.0128178">
        <joint name="right_finger2_joint1" axis="0 1 0" range="-0.1585 1.5604" armature="0.0005" />
        <inertial pos="-0.0013291 0 0.0003199" mass="0.0032" fullinertia="8.001e-08 7.001e-08 8.001e-08 -4.53447e-24 -3e-08 3.91234e-24" />
        <site name="right_index_knuckle" pos="0 -6.15e-05 0" size="0.002" />
        <body name="right_finger2_link2" pos="0.0022 0 0.004" quat="0.7071069 0 0 0.7071067">
          <joint name="right_finger2_joint2" axis="0 1 0" range="-0.37 0.37" armature="0.0002" />
          <inertial pos="-4e-07 0.0061577 0.0209112" mass="0.033" fullinertia="6.31001e-06 6.34001e-06 8.9001e-07 6.46829e-22 -1.6e-07 5.3917e-23" />
          <geom type="capsule" size="0.0075" fromto="0 0.00561 0.04029 0 0.00631 0.00231" />
          <body name="right_finger2_link3" pos="0 0.0047503 0.0436177" quat="0.7070118 0 0 -0.7072018">
            <joint name="right_finger2_joint3" axis="0 1 0" range="-0.4777 1.5485" armature="0.0002" />
            <inertial pos="-0.0011214 4.4e-06 0.0157628" mass="0.0165" fullinertia="1.47001e-06 1.44001e-06 4.5001e-07 4.06267e-23 3e-08 6.63876e-25" />
            <geom type="capsule" size="0.00739" fromto="-0.00113 -4e-05 0.02673 -0.00077 1e-05 0.00318" />
            <site name="right_index_bend" pos="0 -6.24e-05 0" size="0.002" />
            <body name="right_finger2_link4" pos="0 -0.0002 0.0295" quat="1 0 0 0">
              <joint name="right_finger2_joint4" axis="0 1 0" range="-0.4683 1.5753" armature="0.0002" />
              <inertial pos="-0.0009604 0.0002146 0.0077094" mass="0.01718" fullinertia="1.57043e-06 1.49076e-06 4.3034e-07 -1.2183e-11 1.51775e-07 -9.565e-09" />
              <geom type="capsule" size="0.0073" fromto="-0.00144 0.0002 0.02069 -0.00061 0.00027 0.00291" />
              <site name="right_index_tip" pos="-0.00105 0.0002 0.0267" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_finger3_link1" pos="0.1052927 -8.43e-05 -4e-07" quat="0.6946445 -0.013917 0.7190183 0.0169699">
        <joint name="right_finger3_joint1" axis="0 1 0" range="-0.1644 1.5516" armature="0.0005" />
        <inertial pos="-0.0013291 0 0.0003199" mass="0.0032" fullinertia="8.001e-08 7.001e-08 8.001e-08 -1.97869e-27 -3e-08 9.27127e-28" />
        <site name="right_middle_knuckle" pos="0 8.44e-05 0" size="0.002" />
        <body name="right_finger3_link2" pos="0.0022 0 0.004" quat="0.7071069 0 0 0.7071067">
          <joint name="right_finger3_joint2" axis="0 1 0" range="-0.37 0.37" armature="0.0002" />
          <inertial pos="-4e-07 0.0061576 0.0209112" mass="0.033" fullinertia="6.31001e-06 6.34001e-06 8.9001e-07 1.24171e-22 -1.6e-07 -5.76774e-23" />
          <geom type="capsule" size="0.0075" fromto="0 0.00561 0.04048 0 0.00627 0.00249" />
          <body name="right_finger3_link3" pos="0 0.00475 0.0436177" quat="0.7070118 0 0 -0.7072018">
            <joint name="right_finger3_joint3" axis="0 1 0" range="-0.4739 1.5512" armature="0.0002" />
            <inertial pos="-0.0011214 4.3e-06 0.0157628" mass="0.0165" fullinertia="1.47001e-06 1.44001e-06 4.5001e-07 1.934e-25 3e-08 1.42124e-26" />
            <geom type="capsule" size="0.00738" fromto="-0.00104 3e-05 0.02674 -0.00087 3e-05 0.00271" />
            <site name="right_middle_bend" pos="0 8.36e-05 0" size="0.002" />
            <body name="right_finger3_link4" pos="0 -0.0002 0.0295" quat="1 0 0 0">
              <joint name="right_finger3_joint4" axis="0 1 0" range="-0.4684 1.5745" armature="0.0002" />
              <inertial pos="-0.0009581 0.0002143 0.007612" mass="0.01718" fullinertia="1.53639e-06 1.4567e-06 4.30318e-07 -1.30436e-11 1.50899e-07 -9.53759e-09" />
              <geom type="capsule" size="0.00732" fromto="-0.00151 0.00023 0.02061 -0.00047 0.00016 0.0029" />
              <site name="right_middle_tip" pos="-0.0010491 0.000201 0.0267" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_finger4_link1" pos="0.1008045 -0.021464 -0.0022492" quat="0.6918203 0.0354074 0.7212004 -0.0009799">
        <joint name="right_finger4_joint1" axis="0 1 0" range="-0.1554 1.5585" armature="0.0005" />
        <inertial pos="-0.0013291 0 0.0003199" mass="0.0032" fullinertia="8.001e-08 7.001e-08 8.001e-08 1.40718e-24 -3e-08 -4.02211e-24" />
        <site name="right_ring_knuckle" pos="0 -0.0002749 0" size="0.002" />
        <body name="right_finger4_link2" pos="0.0022 0 0.004" quat="0.7071069 0 0 0.7071067">
          <joint name="right_finger4_joint2" axis="0 1 0" range="-0.37 0.37" armature="0.0002" />
          <inertial pos="-4e-07 0.0061576 0.0209112" mass="0.033" fullinertia="6.31001e-06 6.34001e-06 8.9001e-07 1.59405e-22 -1.6e-07 1.26849e-25" />
          <geom type="capsule" size="0.0075" fromto="0 0.0056 0.04032 0 0.00632 0.00225" />
          <body name="right_finger4_link3" pos="0 0.00475 0.0436177" quat="0.7070118 0 0 -0.7072018">
            <joint name="right_finger4_joint3" axis="0 1 0" range="-0.4765 1.5487" armature="0.0002" />
            <inertial pos="-0.0011214 4.3e-06 0.0157628" mass="0.0165" fullinertia="1.47001e-06 1.44001e-06 4.5001e-07 -2.47989e-23 3e-08 6.24074e-23" />
            <geom type="capsule" size="0.00738" fromto="-0.00105 -1e-05 0.02665 -0.00088 1e-05 0.00287" />
            <site name="right_ring_bend" pos="0 -0.0002757 0" size="0.002" />
            <body name="right_finger4_link4" pos="0 -0.0002 0.0295" quat="1 0 0 0">
              <joint name="right_finger4_joint4" axis="0 1 0" range="-0.4777 1.5634" armature="0.0002" />
              <inertial pos="-0.0009623 0.0002076 0.0077095" mass="0.01718" fullinertia="1.57046e-06 1.4908e-06 4.30366e-07 -4.84215e-11 1.52114e-07 -8.31944e-09" />
              <geom type="capsule" size="0.0073" fromto="-0.00144 0.00013 0.02057 -0.00049 0.00021 0.00263" />
              <site name="right_ring_tip" pos="-0.0010596 0.0001905 0.0267" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_finger5_link1" pos="0.0909712 -0.042183 -0.0064653" quat="0.6854061 0.1136589 0.7192297 -0.0029715">
        <joint name="right_finger5_joint1" axis="0 1 0" range="-0.1626 1.5585" armature="0.0005" />
        <inertial pos="-0.0013291 0 0.00032" mass="0.0032" fullinertia="8.001e-08 7.001e-08 8.001e-08 8.15083e-25 -3e-08 -2.38039e-24" />
        <site name="right_little_knuckle" pos="0 -3.88e-05 0" size="0.002" />
        <body name="right_finger5_link2" pos="0.0022 0 0.004" quat="0.7071069 0 0 0.7071067">
          <joint name="right_finger5_joint2" axis="0 1 0" range="-0.37 0.37" armature="0.0002" />
          <inertial pos="-4e-07 0.0061576 0.0209112" mass="0.033" fullinertia="6.31001e-06 6.34001e-06 8.9001e-07 6.75508e-22 -1.6e-07 2.78018e-22" />
          <geom type="capsule" size="0.0075" fromto="0 0.0056 0.04036 0 0.00635 0.00232" />
          <body name="right_finger5_link3" pos="0 0.00475 0.0436177" quat="0.7070118 0 0 -0.7072018">
            <joint name="right_finger5_joint3" axis="0 1 0" range="-0.4768 1.549" armature="0.0002" />
            <inertial pos="-0.0011214 4.4e-06 0.0157628" mass="0.0165" fullinertia="1.47001e-06 1.44001e-06 4.5001e-07 -6.42184e-23 3e-08 -3.57514e-24" />
            <geom type="capsule" size="0.0074" fromto="-0.00111 2e-05 0.02671 -0.00073 3e-05 0.00291" />
            <site name="right_little_bend" pos="0 -3.96e-05 0" size="0.002" />
            <body name="right_finger5_link4" pos="0 -0.0002 0.0295" quat="1 0 0 0">
              <joint name="right_finger5_joint4" axis="0 1 0" range="-0.4683 1.5735" armature="0.0002" />
              <inertial pos="-0.0009598 0.0002163 0.0077094" mass="0.01718" fullinertia="1.57043e-06 1.49075e-06 4.30334e-07 -3.9106e-12 1.51671e-07 -9.85913e-09" />
              <geom type="capsule" size="0.00732" fromto="-0.0014 0.00019 0.02048 -0.00067 0.00021 0.00273" />
              <site name="right_little_tip" pos="-0.0010446 0.0002113 0.0267" size="0.002" />
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="right_palm" body2="right_finger2_link2" />
    <exclude body1="right_palm" body2="right_finger3_link2" />
    <exclude body1="right_palm" body2="right_finger4_link2" />
    <exclude body1="right_palm" body2="right_finger5_link2" />
    <exclude body1="right_finger2_link2" body2="right_finger3_link2" />
    <exclude body1="right_finger2_link2" body2="right_finger3_link3" />
    <exclude body1="right_finger2_link3" body2="right_finger3_link2" />
    <exclude body1="right_finger2_link3" body2="right_finger3_link3" />
    <exclude body1="right_finger4_link3" body2="right_finger5_link3" />
  </contact>
  <actuator>
    <position name="right_finger1_joint1" joint="right_finger1_joint1" kp="0.408447" kv="0.020882" ctrlrange="0.0475 1.6033" forcerange="-0.4452 0.4452" />
    <position name="right_finger1_joint2" joint="right_finger1_joint2" kp="0.68586" kv="0.0306109" ctrlrange="-0.1387 0.9324" forcerange="-0.4259 0.4259" />
    <position name="right_finger1_joint3" joint="right_finger1_joint3" kp="0.239111" kv="0.0101815" ctrlrange="-0.4642 1.5623" forcerange="-0.1888 0.1888" />
    <position name="right_finger1_joint4" joint="right_finger1_joint4" kp="0.207361" kv="0.00909699" ctrlrange="-0.4699 1.5568" forcerange="-0.1468 0.1468" />
    <position name="right_finger2_joint1" joint="right_finger2_joint1" kp="0.373522" kv="0.0188227" ctrlrange="-0.1585 1.5604" forcerange="-0.6188 0.6188" />
    <position name="right_finger2_joint2" joint="right_finger2_joint2" kp="0.455924" kv="0.0197982" ctrlrange="-0.37 0.37" forcerange="-0.1822 0.1822" />
    <position name="right_finger2_joint3" joint="right_finger2_joint3" kp="0.243684" kv="0.010477" ctrlrange="-0.4777 1.5485" forcerange="-0.2251 0.2251" />
    <position name="right_finger2_joint4" joint="right_finger2_joint4" kp="0.18027" kv="0.00824021" ctrlrange="-0.4683 1.5753" forcerange="-0.217 0.217" />
    <position name="right_finger3_joint1" joint="right_finger3_joint1" kp="0.368709" kv="0.0184862" ctrlrange="-0.1644 1.5516" forcerange="-0.6494 0.6494" />
    <position name="right_finger3_joint2" joint="right_finger3_joint2" kp="0.416425" kv="0.0180329" ctrlrange="-0.37 0.37" forcerange="-0.1827 0.1827" />
    <position name="right_finger3_joint3" joint="right_finger3_joint3" kp="0.222186" kv="0.0095922" ctrlrange="-0.4739 1.5512" forcerange="-0.2078 0.2078" />
    <position name="right_finger3_joint4" joint="right_finger3_joint4" kp="0.194276" kv="0.00915299" ctrlrange="-0.4684 1.5745" forcerange="-0.2018 0.2018" />
    <position name="right_finger4_joint1" joint="right_finger4_joint1" kp="0.357182" kv="0.0183766" ctrlrange="-0.1554 1.5585" forcerange="-0.6389 0.6389" />
    <position name="right_finger4_joint2" joint="right_finger4_joint2" kp="0.429773" kv="0.018677" ctrlrange="-0.37 0.37" forcerange="-0.1832 0.1832" />
    <position name="right_finger4_joint3" joint="right_finger4_joint3" kp="0.249302" kv="0.0105951" ctrlrange="-0.4765 1.5487" forcerange="-0.2249 0.2249" />
    <position name="right_finger4_joint4" joint="right_finger4_joint4" kp="0.228503" kv="0.0099176" ctrlrange="-0.4777 1.5634" forcerange="-0.2044 0.2044" />
    <position name="right_finger5_joint1" joint="right_finger5_joint1" kp="0.365533" kv="0.018617" ctrlrange="-0.1626 1.5585" forcerange="-0.6441 0.6441" />
    <position name="right_finger5_joint2" joint="right_finger5_joint2" kp="0.413931" kv="0.0187322" ctrlrange="-0.37 0.37" forcerange="-0.1798 0.1798" />
    <position name="right_finger5_joint3" joint="right_finger5_joint3" kp="0.227294" kv="0.00951005" ctrlrange="-0.4768 1.549" forcerange="-0.2384 0.2384" />
    <position name="right_finger5_joint4" joint="right_finger5_joint4" kp="0.196472" kv="0.0090173" ctrlrange="-0.4683 1.5735" forcerange="-0.1866 0.1866" />
  </actuator>
</mujoco>
